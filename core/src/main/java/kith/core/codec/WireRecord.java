package kith.core.codec;

/**
 * One kind of record that crosses a shuffle or a superstep. Each subclass holds the record's whole
 * codec: a static {@code send} that writes the fields, and {@link #read} that reads them back.
 *
 * <p>An instance is a cursor over the records that have arrived, so reading allocates nothing:
 *
 * <pre>for (Holding holding = new Holding(buckets); holding.next(); ) { use(holding.key); }</pre>
 *
 * The fields hold the current record, and are overwritten by the next.
 */
public abstract class WireRecord {
  private final Unpacker records;

  protected WireRecord(Unpacker records) {
    this.records = records;
  }

  /** Moves to the next record, or returns false if there is none. */
  public final boolean next() {
    if (!records.hasNext()) {
      return false;
    }
    read(records);
    return true;
  }

  protected abstract void read(Unpacker in);
}
