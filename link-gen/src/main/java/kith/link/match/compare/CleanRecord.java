package kith.link.match.compare;

/**
 * A record as it is compared: a cleaned value for each field, which is empty where it is missing.
 * It stands for all rows that have just these values.
 */
public final class CleanRecord {
  private final String[] values;
  private final int copies;
  private final boolean sampled;

  /** {@code sampled} says whether the {@link Frequencies} have counted this record. */
  public CleanRecord(String[] values, int copies, boolean sampled) {
    this.values = values;
    this.copies = copies;
    this.sampled = sampled;
  }

  public String value(int field) {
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
