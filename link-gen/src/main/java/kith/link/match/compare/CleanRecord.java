package kith.link.match.compare;

/**
 * A record as it is compared: a cleaned value for each field. It stands for all rows that have just
 * these values.
 */
public final class CleanRecord {
  private final Value[] values;
  private final int copies;
  private final boolean sampled;

  /** {@code sampled} says whether the {@link Frequencies} have counted this record. */
  public CleanRecord(Value[] values, int copies, boolean sampled) {
    this.values = values;
    this.copies = copies;
    this.sampled = sampled;
  }

  public Value value(int field) {
    return values[field];
  }

  /** How many rows it stands for. */
  public int copies() {
    return copies;
  }

  /** How often the sample has counted each of its values on its own account. */
  int own() {
    return sampled ? 1 : 0;
  }
}
