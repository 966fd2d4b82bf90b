package kith.link.edges;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.network.Groups;
import kith.core.network.Parts;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;

/**
 * The records that go to the bucket of a customer: to the job that forms groups and then to {@link
 * EdgesJob}, or straight to that if there are no big keys.
 */
public final class EdgesInput {
  /** In the order in which a bucket's records are read. */
  private enum Tag {
    BIG_KEY_HOLDER,
    TABLE,
    KEY_SET,
    SET_MEMBER,
    SMALL_PAIR
  }

  private EdgesInput() {}

  /** A customer holds the big key that one {@link FoundKey#report finder} has as its n-th. */
  public static final class BigKeyHolder extends WireRecord {
    public int customer;
    public int finder;
    public int key;

    public BigKeyHolder(Buckets buckets) {
      super(buckets.records(Tag.BIG_KEY_HOLDER));
    }

    public static void send(Shuffle out, Parts parts, int customer, int finder, int key)
        throws IOException {
      out.by(parts, customer, Tag.BIG_KEY_HOLDER).putSmall(finder).putSmall(key);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      finder = in.getSmall();
      key = in.getSmall();
    }
  }

  /** What one reducer needs of the {@link GroupTable}. It comes in that reducer's first bucket. */
  static final class TableShare extends WireRecord {
    final Bytes keys = new Bytes();
    int[] groupOfSet = {};

    TableShare(Buckets buckets) {
      super(buckets.records(Tag.TABLE));
    }

    static void send(Shuffle out, int part, byte[] keys, int[] groupOfSet) throws IOException {
      out.to(part * out.layout().bucketsPerReducer(), Tag.TABLE)
          .putText(Bytes.of(keys))
          .putSmalls(groupOfSet);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(keys);
      groupOfSet = in.getSmalls();
    }
  }

  /**
   * The found keys of one part's set, in the first bucket of a reducer whose records name that set.
   */
  public static final class KeySet extends WireRecord {
    int part;
    int set;
    int[] keys = {};

    KeySet(Buckets buckets) {
      super(buckets.records(Tag.KEY_SET));
    }

    public static void send(Shuffle out, int reducer, int part, int set, int[] keys)
        throws IOException {
      out.to(reducer * out.layout().bucketsPerReducer(), Tag.KEY_SET)
          .putSmall(part)
          .putSmall(set)
          .putSmalls(keys);
    }

    @Override
    protected void read(Unpacker in) {
      part = in.getSmall();
      set = in.getSmall();
      keys = in.getSmalls();
    }
  }

  /** A customer's big keys are the set of this number among its part's {@link KeySets}. */
  public static final class SetMember extends WireRecord {
    int customer;
    int set;

    SetMember(Buckets buckets) {
      super(buckets.records(Tag.SET_MEMBER));
    }

    public static void send(Shuffle out, Parts parts, int customer, int set) throws IOException {
      out.by(parts, customer, Tag.SET_MEMBER).putSmall(set);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      set = in.getSmall();
    }
  }

  /** One {@link Reason} for two customers to be linked that is no big key. */
  public static final class SmallPair extends WireRecord {
    /** In place of the number of holders. The fields after that are then not sent. */
    static final int KEYLESS = 0;

    public int customer;
    public int other;

    /**
     * The set of big keys that {@code other} holds, once that is known; else {@link Groups#NONE}.
     */
    int otherSet;

    int link;
    double probability;
    int holders;
    final Bytes label = new Bytes();
    int firstHolder;
    int holderHash;

    public SmallPair(Buckets buckets) {
      super(buckets.records(Tag.SMALL_PAIR));
    }

    /**
     * The end to which a pair goes. That is always the same, so all reasons of a pair meet, and as
     * often the smaller as the larger, so the parts get equal shares.
     */
    private static int storingEnd(int a, int b) {
      // Which it is cannot be predicted, so this does not branch.
      return a ^ ((a ^ b) & -(((a ^ b) ^ ((b - a) >>> 31)) & 1));
    }

    /** Sends a pair that has no key, such as a listed one. */
    public static void sendKeyless(
        Shuffle out, Parts parts, int a, int b, int link, double probability) throws IOException {
      int to = storingEnd(a, b);
      start(out, parts, to, a + b - to, Groups.NONE, link, probability).putSmall(KEYLESS);
    }

    /** Sends every pair among the holders of a key. */
    public static void sendAll(
        Shuffle out, Parts parts, IntList holders, int link, double probability, Bytes label)
        throws IOException {
      int first = Integer.MAX_VALUE;
      int hash = 0;
      for (int i = 0; i < holders.size(); i++) {
        first = Math.min(first, holders.getInt(i));
        hash += HashCommon.murmurHash3(holders.getInt(i) + 1);
      }
      for (int i = 0; i < holders.size(); i++) {
        for (int j = 0; j < i; j++) {
          int a = holders.getInt(i);
          int b = holders.getInt(j);
          int to = storingEnd(a, b);
          putKey(
              start(out, parts, to, a + b - to, Groups.NONE, link, probability),
              holders.size(),
              label,
              first,
              hash);
        }
      }
    }

    /** Sends the current record on to its other end, with the key set of the end that it leaves. */
    public void turnAround(Shuffle out, Parts parts, int ownSet) throws IOException {
      Packer record = start(out, parts, other, customer, ownSet, link, probability);
      if (holders == KEYLESS) {
        record.putSmall(KEYLESS);
      } else {
        putKey(record, holders, label, firstHolder, holderHash);
      }
    }

    private static Packer start(
        Shuffle out, Parts parts, int to, int from, int setOfFrom, int link, double probability)
        throws IOException {
      return out.by(parts, to, Tag.SMALL_PAIR)
          .putInt(from)
          .putSmall(setOfFrom + 1)
          .putSmall(link)
          .putWeight(probability);
    }

    private static void putKey(
        Packer record, int holders, Bytes label, int firstHolder, int holderHash) {
      record.putSmall(holders).putText(label).putInt(firstHolder).putInt(holderHash);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      other = in.getInt();
      otherSet = in.getSmall() - 1;
      link = in.getSmall();
      probability = in.getWeight();
      holders = in.getSmall();
      if (holders != KEYLESS) {
        in.getText(label);
        firstHolder = in.getInt();
        holderHash = in.getInt();
      }
    }
  }
}
