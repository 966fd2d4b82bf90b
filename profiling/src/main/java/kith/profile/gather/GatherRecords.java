package kith.profile.gather;

import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.stage.StoredEdge;
import kith.core.stage.StoredReasons;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;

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

    final StoredReasons reasons = new StoredReasons();

    MemberEdge(Buckets buckets) {
      super(buckets.records(Tag.EDGE));
    }

    static void send(Shuffle out, int bucket, int community, StoredEdge edge) throws IOException {
      Packer record =
          out.to(bucket, Tag.EDGE)
              .putSmall(community)
              .putInt(edge.customer)
              .putInt(edge.other)
              .putWeight(edge.probability)
              .putOftenZero(edge.groupProbability)
              .putSmall(edge.reasons.size());
      for (int i = 0; i < edge.reasons.size(); i++) {
        StoredReasons.StoredReason reason = edge.reasons.get(i);
        record.putSmall(reason.link).putWeight(reason.probability).putText(reason.label);
        if (reason.label.length() > 0) {
          record.putInt(reason.firstHolder).putInt(reason.holderHash);
        }
      }
    }

    @Override
    protected void read(Unpacker in) {
      community = in.getSmall();
      customer = in.getInt();
      other = in.getInt();
      probability = in.getWeight();
      groupProbability = in.getOftenZero();
      reasons.clear();
      for (int left = in.getSmall(); left > 0; left--) {
        StoredReasons.StoredReason reason = reasons.add();
        reason.link = in.getSmall();
        reason.probability = in.getWeight();
        if (in.getText(reason.label).length() > 0) {
          reason.firstHolder = in.getInt();
          reason.holderHash = in.getInt();
        }
      }
    }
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
