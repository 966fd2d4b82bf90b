package kith.profile.gather;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.avro.Edge;
import kith.core.avro.Reason;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import org.apache.avro.util.Utf8;

/** The records that carry a community's members, edges and attribute values to its reducer. */
final class GatherRecords {
  private enum Tag {
    MEMBER,
    EDGE,
    VALUE,
    AMOUNT
  }

  private GatherRecords() {}

  /** A customer in a community. */
  static final class Member extends WireRecord {
    int community;
    int customer;
    int group;
    boolean flagged;
    final Bytes id = new Bytes();

    /** What people see in place of the id; empty where they may see the id. */
    final Bytes label = new Bytes();

    Member(Buckets buckets) {
      super(buckets.records(Tag.MEMBER));
    }

    static void send(
        Shuffle out,
        int bucket,
        int community,
        int customer,
        int group,
        boolean flagged,
        Bytes id,
        Bytes label)
        throws IOException {
      out.to(bucket, Tag.MEMBER)
          .putSmall(community)
          .putInt(customer)
          .putSmall(group + 1)
          .putFlag(flagged)
          .putText(id)
          .putText(label);
    }

    @Override
    protected void read(Unpacker in) {
      community = in.getSmall();
      customer = in.getInt();
      group = in.getSmall() - 1;
      flagged = in.getFlag();
      in.getText(id);
      in.getText(label);
    }
  }

  /** An ordinary edge whose first end is in the community. Its other end may not be. */
  static final class MemberEdge extends WireRecord {
    int community;
    int customer;
    int other;
    double probability;
    double groupProbability;

    /** The first {@code reasonCount} are this edge's; the objects are reused. */
    final List<EdgeReason> reasons = new ArrayList<>();

    int reasonCount;

    MemberEdge(Buckets buckets) {
      super(buckets.records(Tag.EDGE));
    }

    static void send(Shuffle out, int bucket, int community, Edge edge, Bytes scratch)
        throws IOException {
      Packer record =
          out.to(bucket, Tag.EDGE)
              .putSmall(community)
              .putInt(edge.getCustomer())
              .putInt(edge.getOther())
              .putWeight(edge.getProbability())
              .putDouble(edge.getGroupProbability())
              .putSmall(edge.getReasons().size());
      for (Reason reason : edge.getReasons()) {
        record
            .putSmall(reason.getLink())
            .putWeight(reason.getProbability())
            .putText(scratch.view((Utf8) reason.getLabel()))
            .putInt(reason.getFirstHolder())
            .putSmall(reason.getHolderHash());
      }
    }

    @Override
    protected void read(Unpacker in) {
      community = in.getSmall();
      customer = in.getInt();
      other = in.getInt();
      probability = in.getWeight();
      groupProbability = in.getDouble();
      reasonCount = in.getSmall();
      for (int i = 0; i < reasonCount; i++) {
        if (i == reasons.size()) {
          reasons.add(new EdgeReason());
        }
        EdgeReason reason = reasons.get(i);
        reason.link = in.getSmall();
        reason.probability = in.getWeight();
        in.getText(reason.label);
        reason.firstHolder = in.getInt();
        reason.holderHash = in.getSmall();
      }
    }
  }

  /** One {@link Reason} of a {@link MemberEdge}, as it is read. */
  static final class EdgeReason {
    int link;
    double probability;
    final Bytes label = new Bytes();
    int firstHolder;
    int holderHash;
  }

  /** One member's attribute value, behind its attribute's number. */
  static final class MemberValue extends WireRecord {
    int community;
    final Bytes value = new Bytes();

    MemberValue(Buckets buckets) {
      super(buckets.records(Tag.VALUE));
    }

    static void send(Shuffle out, int bucket, int community, Bytes value) throws IOException {
      out.to(bucket, Tag.VALUE).putSmall(community).putText(value);
    }

    @Override
    protected void read(Unpacker in) {
      community = in.getSmall();
      in.getText(value);
    }
  }

  /** One member's {@link Tally} of one measure. */
  static final class MemberAmount extends WireRecord {
    int community;
    int measure;
    final Bytes tally = new Bytes();

    MemberAmount(Buckets buckets) {
      super(buckets.records(Tag.AMOUNT));
    }

    static void send(Shuffle out, int bucket, int community, int measure, Bytes tally)
        throws IOException {
      out.to(bucket, Tag.AMOUNT).putSmall(community).putSmall(measure).putText(tally);
    }

    @Override
    protected void read(Unpacker in) {
      community = in.getSmall();
      measure = in.getSmall();
      in.getText(tally);
    }
  }
}
