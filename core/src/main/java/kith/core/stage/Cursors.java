package kith.core.stage;

import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import org.apache.avro.Schema;

/**
 * Cursors over one block of the Avro files that have a record for each customer. Several jobs read
 * each of these, so they skip Avro's own decoder, which copies every text. The fields are in the
 * order of kith.avdl, and their texts are valid until the cursor moves.
 */
public final class Cursors {
  private Cursors() {}

  /** Over {@link Customer}s. */
  public static final class OfCustomers extends WireRecord {
    public final Bytes id = new Bytes();

    /** Empty in format 1, which lacks it. */
    final Bytes label = new Bytes();

    private final boolean hasLabel;

    public OfCustomers(Schema written, Bytes block) {
      super(Unpacker.of(block));
      hasLabel = written.getField("label") != null;
    }

    @Override
    protected void read(Unpacker in) {
      in.getAvroString(id);
      if (hasLabel) {
        in.getAvroString(label);
      }
    }
  }

  /** Over {@link RecordId}s. */
  public static final class OfRecords extends WireRecord {
    public final Bytes id = new Bytes();
    public int position;

    public OfRecords(Schema unused, Bytes block) {
      super(Unpacker.of(block));
    }

    @Override
    protected void read(Unpacker in) {
      in.getAvroString(id);
      position = in.getAvroInt();
    }
  }

  /** Over {@link MemberProfile}s, without their measures. */
  public static final class OfProfiles extends WireRecord {
    /** Six doubles and two flags. */
    private static final int MEASURE_BYTES = 6 * Double.BYTES + 2;

    public final Bytes id = new Bytes();
    public int community;

    public OfProfiles(Schema unused, Bytes block) {
      super(Unpacker.of(block));
    }

    @Override
    protected void read(Unpacker in) {
      in.getAvroString(id);
      community = in.getAvroInt();
      in.getAvroInt(); // The degree.
      in.skip(MEASURE_BYTES);
    }
  }

  /** Over {@link GroupMember}s or {@link Membership}s. */
  static final class OfMembers extends WireRecord {
    int customer;

    /** The group or community. */
    int of;

    OfMembers(Schema unused, Bytes block) {
      super(Unpacker.of(block));
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getAvroInt();
      of = in.getAvroInt();
    }
  }
}
