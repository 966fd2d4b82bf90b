package kith.profile.gather;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import kith.core.Masking;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.core.measure.Measure;
import kith.core.measure.Tally;
import kith.core.measure.Totals;
import kith.core.stage.StoredReasons;
import kith.mapreduce.block.Buckets;

/** The members and edges that reached one bucket, sorted into their communities. */
public final class BucketRecords {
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

  /** The measures of each community. */
  final List<Totals> totals;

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
  private final Packer keyText = new Packer();
  private final Bytes keyView = new Bytes();

  /** Reads the {@code count} communities from number {@code first} on. */
  public BucketRecords(Buckets buckets, int first, int count, List<Measure> measures) {
    recordOfMember.defaultReturnValue(-1);
    members = readMembers(new GatherRecords.Member(buckets), first, count);
    edges = readEdges(new GatherRecords.MemberEdge(buckets));
    IntArrayList owners = new IntArrayList();
    IntArrayList held = new IntArrayList();
    for (GatherRecords.MemberValue value = new GatherRecords.MemberValue(buckets); value.next(); ) {
      owners.add(value.community - first);
      held.add(values.add(value.value));
    }
    valuesOf = IntLists.of(count, owners, held);
    totals = Stream.generate(() -> new Totals(measures)).limit(count).toList();
    for (GatherRecords.MemberAmount amount = new GatherRecords.MemberAmount(buckets);
        amount.next(); ) {
      totals
          .get(amount.community - first)
          .add(amount.measure, Tally.parse(amount.tally.toString()));
    }
  }

  private IntLists readMembers(GatherRecords.Member member, int first, int count) {
    IntArrayList communities = new IntArrayList();
    while (member.next()) {
      recordOfMember.put((long) member.community << 32 | member.customer, customers.size());
      communities.add(member.community - first);
      customers.add(member.customer);
      groups.add(member.group);
      flags.set(ids.size(), member.flagged);
      ids.add(member.id);
      labels.add(member.label);
    }
    return IntLists.positions(count, communities).sortedBy(customers::getInt);
  }

  private IntLists readEdges(GatherRecords.MemberEdge arrived) {
    int[] placeOfRecord = new int[customers.size()];
    for (int place = 0; place < placeOfRecord.length; place++) {
      placeOfRecord[members.at(place)] = place;
    }
    IntArrayList places = new IntArrayList();
    IntArrayList others = new IntArrayList();
    while (arrived.next()) {
      int to = recordOfMember.get((long) arrived.community << 32 | arrived.other);
      if (to >= 0) {
        int from = recordOfMember.get((long) arrived.community << 32 | arrived.customer);
        places.add(placeOfRecord[from]);
        others.add(arrived.other);
        ends.add(from);
        ends.add(to);
        probabilities.add(arrived.probability);
        groupProbabilities.add(arrived.groupProbability);
        addReasons(arrived);
      }
    }
    // A member's edges nearly always arrive in order.
    IntLists ofMember = IntLists.positions(placeOfRecord.length, places).sortedBy(others::getInt);
    int[] starts = new int[members.count() + 1];
    Arrays.setAll(starts, community -> ofMember.start(members.start(community)));
    return IntLists.wrap(starts, ofMember.values());
  }

  /**
   * A reason without a key, such as a listed pair, is stored as its link's number, negated, less
   * one.
   */
  private void addReasons(GatherRecords.MemberEdge edge) {
    int repeat = 0;
    int lastUnrepeated = -1;
    for (int i = 0; i < edge.reasons.size(); i++) {
      StoredReasons.StoredReason reason = edge.reasons.get(i);
      int number = -1 - reason.link;
      if (reason.label.length() > 0) {
        number = keyNumber(reason, 0);
        // An edge's reasons are sorted, so those that look the same follow each other.
        repeat = number == lastUnrepeated ? repeat + 1 : 0;
        lastUnrepeated = number;
        if (repeat > 0) {
          number = keyNumber(reason, repeat);
        }
      }
      reasonKeys.add(number);
      reasonProbabilities.add(reason.probability);
    }
    firstReasons.add(reasonKeys.size());
  }

  private int keyNumber(StoredReasons.StoredReason reason, int repeat) {
    return keys.add(
        keyText
            .clear()
            .putByte(reason.link)
            .putInt(reason.firstHolder)
            .putInt(reason.holderHash)
            .putRaw(reason.label)
            .putInt(repeat)
            .packed(keyView));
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
