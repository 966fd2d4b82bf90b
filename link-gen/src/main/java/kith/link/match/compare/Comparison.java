package kith.link.match.compare;

/** How two records agree, field by field. */
public final class Comparison {
  private final AgreementLevel[] levels;
  private final double[] shares;

  public Comparison(AgreementLevel[] levels, double[] shares) {
    this.levels = levels;
    this.shares = shares;
  }

  public int fields() {
    return levels.length;
  }

  public AgreementLevel level(int field) {
    return levels[field];
  }

  /** The part of all records that have what the two have in common there. */
  public double share(int field) {
    return shares[field];
  }
}
