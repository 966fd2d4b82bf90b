package kith.cluster.attributes;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;

/** The records that slices exchange with the owners of labels and of cliques. */
final class AttributeMail {
  private AttributeMail() {}

  /**
   * To a label's owner: a customer with these values joins or leaves, and these slices now need the
   * label's counts.
   */
  static final class MemberChange extends WireRecord {
    private static final Channel CHANNEL = Channel.of(MemberChange.class);

    int label;
    boolean joins;
    long[] values = {};
    final IntArrayList readers = new IntArrayList();

    MemberChange(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(
        Mailbox mail, int owner, int label, boolean joins, long[] values, int[] readers) {
      Packer record =
          mail.to(owner, CHANNEL)
              .putInt(label)
              .putFlag(joins)
              .putLongs(values)
              .putSmall(readers.length);
      for (int reader : readers) {
        record.putSmall(reader);
      }
    }

    @Override
    protected void read(Unpacker in) {
      label = in.getInt();
      joins = in.getFlag();
      values = in.getLongs();
      readers.clear();
      for (int left = in.getSmall(); left > 0; left--) {
        readers.add(in.getSmall());
      }
    }
  }

  /** From a label's owner: the commonest values of its members now. */
  static final class LabelCounts extends WireRecord {
    private static final Channel CHANNEL = Channel.of(LabelCounts.class);

    /** Rarer values add little to anyone's likeness. */
    private static final int MOST_VALUES = 128;

    int label;
    ValueCounts counts = new ValueCounts();

    LabelCounts(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, BitSet readers, int label, ValueCounts counts) {
      Packer record = new Packer().putInt(label);
      counts.write(record, MOST_VALUES);
      Bytes packed = record.packed(new Bytes());
      readers.stream().forEach(slice -> mail.to(slice, CHANNEL).putRaw(packed));
    }

    @Override
    protected void read(Unpacker in) {
      label = in.getInt();
      counts = ValueCounts.read(in);
    }
  }

  /**
   * To a label's owner: one slice's members have so many links, and so many of those stay inside.
   */
  static final class LinkCount extends WireRecord {
    private static final Channel CHANNEL = Channel.of(LinkCount.class);

    int label;
    long inside;
    long all;

    LinkCount(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int owner, int label, long inside, long all) {
      mail.to(owner, CHANNEL).putInt(label).putLong(inside).putLong(all);
    }

    @Override
    protected void read(Unpacker in) {
      label = in.getInt();
      inside = in.getLong();
      all = in.getLong();
    }
  }

  /** From a label's owner: chance explains this community, so its members leave it. */
  static final class Dissolution extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Dissolution.class);

    int label;

    Dissolution(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int slice, int label) {
      mail.to(slice, CHANNEL).putInt(label);
    }

    @Override
    protected void read(Unpacker in) {
      label = in.getInt();
    }
  }

  /** To a clique's owner: so many more of its members hold a label; fewer if it is negative. */
  static final class CliqueChange extends WireRecord {
    private static final Channel CHANNEL = Channel.of(CliqueChange.class);

    int clique;
    int label;
    int members;

    CliqueChange(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int owner, int clique, int label, int members) {
      mail.to(owner, CHANNEL).putInt(clique).putInt(label).putInt(members);
    }

    @Override
    protected void read(Unpacker in) {
      clique = in.getInt();
      label = in.getInt();
      members = in.getInt();
    }
  }

  /** From a clique's owner to every slice: its commonest labels, each with its holders there. */
  static final class CliqueListing extends WireRecord {
    private static final Channel CHANNEL = Channel.of(CliqueListing.class);

    int clique;
    int[] labels = {};
    Int2IntOpenHashMap holders = new Int2IntOpenHashMap(0);

    CliqueListing(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int clique, int[] labels, Int2IntMap holders) {
      Packer record = mail.toAll(CHANNEL).putInt(clique).putSmall(labels.length);
      for (int label : labels) {
        record.putInt(label).putSmall(holders.get(label));
      }
    }

    @Override
    protected void read(Unpacker in) {
      clique = in.getInt();
      labels = new int[in.getSmall()];
      holders = new Int2IntOpenHashMap(labels.length);
      for (int i = 0; i < labels.length; i++) {
        labels[i] = in.getInt();
        holders.put(labels[i], in.getSmall());
      }
    }
  }
}
