package kith.profile;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.util.BitSet;
import kith.core.Masking;
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.Packer;
import kith.core.job.TextIndex;
import kith.core.job.TextList;
import kith.core.job.Unpacker;
import kith.core.network.IntLists;

/** The members and edges that reached one bucket, sorted into their communities. */
final class BucketRecords {
  final IntArrayList customers = new IntArrayList();
  final IntArrayList groups = new IntArrayList();
  final TextList ids = new TextList();

  /** What people see in place of each id; empty where they may see the id. */
  final TextList labels = new TextList();

  final BitSet flags = new BitSet();

  /** Attribute values, each behind its attribute's number. */
  final TextIndex values = new TextIndex();

  /** For each community, the values of all its members. */
  final IntLists valuesOf;

  /** The member records of each community, by rising customer. */
  final IntLists members;

  /** The member records at both ends of each edge within a community. */
  final IntArrayList ends = new IntArrayList();

  final DoubleArrayList probabilities = new DoubleArrayList();
  final DoubleArrayList groupProbabilities = new DoubleArrayList();

  /** The edges of each community, in an order that does not depend on the shuffle. */
  final IntLists edges;

  /** Where each edge's reasons start in the lists below. */
  final IntArrayList firstReasons = IntArrayList.of(0);

  /**
   * Link, first holder, hash of the holders, label and repeat. Masked keys can look alike and even
   * have the same holders, so {@code repeat} counts such keys on one edge.
   */
  final TextIndex keys = new TextIndex();

  final IntArrayList reasonKeys = new IntArrayList();
  final DoubleArrayList reasonProbabilities = new DoubleArrayList();

  private final Long2IntOpenHashMap recordOfMember = new Long2IntOpenHashMap();

  /** Reads the {@code count} communities from number {@code first} on. */
  BucketRecords(Buckets buckets, int first, int count) throws IOException {
    recordOfMember.defaultReturnValue(-1);
    members = readMembers(buckets.records(MemberSource.MEMBER), first, count);
    edges = readEdges(buckets.records(MemberSource.EDGE), first, count);
    IntArrayList owners = new IntArrayList();
    IntArrayList held = new IntArrayList();
    Bytes value = new Bytes();
    for (Unpacker in = buckets.records(MemberSource.VALUE); in.hasNext(); ) {
      owners.add(in.getSmall() - first);
      held.add(values.add(in.getText(value)));
    }
    valuesOf = IntLists.of(count, owners, held);
  }

  private IntLists readMembers(Unpacker in, int first, int count) throws IOException {
    IntArrayList communities = new IntArrayList();
    Bytes id = new Bytes();
    while (in.hasNext()) {
      int community = in.getSmall();
      int customer = in.getInt();
      recordOfMember.put((long) community << 32 | customer, customers.size());
      communities.add(community - first);
      customers.add(customer);
      groups.add(in.getSmall() - 1);
      flags.set(ids.size(), in.getSmall() == 1);
      ids.add(in.getText(id));
      labels.add(in.getText(id));
    }
    return IntLists.positions(count, communities).sortedBy(customers::getInt);
  }

  private IntLists readEdges(Unpacker in, int first, int count) throws IOException {
    IntArrayList communities = new IntArrayList();
    Packer key = new Packer();
    Bytes label = new Bytes();
    Bytes view = new Bytes();
    while (in.hasNext()) {
      long community = in.getSmall();
      int from = recordOfMember.get(community << 32 | in.getInt());
      int to = recordOfMember.get(community << 32 | in.getInt());
      double probability = in.getWeight();
      double groupProbability = in.getDouble();
      int repeat = 0;
      int lastUnrepeated = -1;
      for (int reasons = in.getSmall(); reasons > 0; reasons--) {
        int link = in.getSmall();
        double ofReason = in.getWeight();
        in.getText(label);
        int firstHolder = in.getInt();
        int holderHash = in.getSmall();
        if (to >= 0) {
          int number = -1 - link;
          if (label.length() > 0) {
            key.clear().putByte(link).putInt(firstHolder).putInt(holderHash).putRaw(label);
            number = keys.add(key.putInt(0).packed(view));
            // An edge's reasons are sorted, so those that look the same follow each other.
            repeat = number == lastUnrepeated ? repeat + 1 : 0;
            lastUnrepeated = number;
            if (repeat > 0) {
              number =
                  keys.add(
                      key.clear()
                          .putByte(link)
                          .putInt(firstHolder)
                          .putInt(holderHash)
                          .putRaw(label)
                          .putInt(repeat)
                          .packed(view));
            }
          }
          reasonKeys.add(number);
          reasonProbabilities.add(ofReason);
        }
      }
      if (to >= 0) {
        communities.add((int) community - first);
        ends.add(from);
        ends.add(to);
        probabilities.add(probability);
        groupProbabilities.add(groupProbability);
        firstReasons.add(reasonKeys.size());
      }
    }
    return IntLists.positions(count, communities)
        .sortedBy(
            edge ->
                (long) customers.getInt(ends.getInt(2 * edge)) << 32
                    | customers.getInt(ends.getInt(2 * edge + 1)));
  }

  int linkOf(int key) {
    return keys.get(key, new Bytes()).at(0);
  }

  String labelOf(int key) {
    Bytes packed = keys.get(key, new Bytes());
    int prefix = 1 + 2 * Integer.BYTES;
    return Masking.storedLabel(
        packed
            .view(
                packed.array(), packed.offset() + prefix, packed.length() - prefix - Integer.BYTES)
            .toString());
  }
}
