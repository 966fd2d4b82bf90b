package kith.link.match.compare;

/** How two records agree, field by field. */
public final class Comparison {
  private final AgreementLevel[] levels;
  private final double[] shares;

  private final boolean namesDiffer;

  Comparison(AgreementLevel[] levels, double[] shares, boolean namesDiffer) {
    this.namesDiffer = namesDiffer;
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

  /**
   * Whether each has a whole name, and the two have nothing in common. Shared contact details never
   * make such records one person: several names on one set of details is what an analyst looks for.
   */
  public boolean namesDiffer() {
    return namesDiffer;
  }
}
