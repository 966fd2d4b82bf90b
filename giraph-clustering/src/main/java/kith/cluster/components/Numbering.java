package kith.cluster.components;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparators;
import java.io.Serializable;
import java.util.Arrays;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.network.SizeCount;

/**
 * Turns labels into community numbers: from 1, by falling size and then by label. A label with one
 * customer is dropped. A label is below the number of customers, and the slice of the customer with
 * that number counts its members. It takes three supersteps.
 */
public final class Numbering implements Serializable {
  private static final long serialVersionUID = 1;

  private final int part;
  private final Assignments labels;
  private final long edgeEnds;

  /** Of the labels that this slice counts: each that a slice has reported, and that slice. */
  private final IntArrayList reported = new IntArrayList();

  private final IntArrayList reporters = new IntArrayList();
  private final Int2IntOpenHashMap sizeOfLabel = new Int2IntOpenHashMap();
  private ImmutableList<SizeCount> allSizes = ImmutableList.of();

  private Numbering(Slice slice, Assignments labels) {
    this.part = slice.part();
    this.labels = labels;
    this.edgeEnds = slice.edgeEnds();
  }

  /** The phase, for labels that are given by rising customer. */
  public static Phase.Next<Assignments, Memberships> of(Slice slice) {
    return (labels, graph, mail) -> new Numbering(slice, labels).reportMembers(graph, mail);
  }

  /**
   * The phases that first split each label into its connected sets. The labels go by index, and
   * cover the ghosts.
   */
  public static Phase.Next<int[], Memberships> ofConnected(Slice slice) {
    return (labels, graph, mail) -> Components.split(slice, labels, mail).then(of(slice));
  }

  private Phase<Memberships> reportMembers(WorkerGraph graph, Mailbox mail) {
    Int2IntOpenHashMap members = new Int2IntOpenHashMap();
    for (int i = 0; i < labels.size(); i++) {
      members.addTo(labels.label(i), 1);
    }
    members
        .int2IntEntrySet()
        .fastForEach(entry ->
            MemberCount.send(
                mail,
                graph.parts().of(entry.getIntKey()),
                entry.getIntKey(),
                entry.getIntValue(),
                part));
    return (sameGraph, nextMail) -> announceSizes(nextMail);
  }

  private Phase<Memberships> announceSizes(Mailbox mail) {
    sizeOfLabel.ensureCapacity(
        mail.expected(
            MemberCount.CHANNEL,
            MemberCount.BYTES)); // Growing is slow when keys come in hash order.
    for (MemberCount count = new MemberCount(mail); count.next(); ) {
      sizeOfLabel.addTo(count.label, count.members);
      reported.add(count.label);
      reporters.add(count.reporter);
    }
    Int2IntOpenHashMap histogram = new Int2IntOpenHashMap();
    sizeOfLabel.values().forEach((int size) -> histogram.addTo(size, 1));
    histogram.remove(1);
    histogram
        .int2IntEntrySet()
        .fastForEach(entry -> SizeReport.send(mail, entry.getIntKey(), entry.getIntValue(), part));
    return (graph, nextMail) -> assignNumbers(nextMail);
  }

  private Phase<Memberships> assignNumbers(Mailbox mail) {
    Int2IntAVLTreeMap totals = new Int2IntAVLTreeMap(IntComparators.OPPOSITE_COMPARATOR);
    Int2IntOpenHashMap nextNumber = new Int2IntOpenHashMap();
    for (SizeReport report = new SizeReport(mail); report.next(); ) {
      totals.addTo(report.size, report.communities);
      nextNumber.addTo(report.size, report.reporter < part ? report.communities : 0);
    }
    allSizes =
        totals.int2IntEntrySet().stream()
            .map(entry -> new SizeCount(entry.getIntKey(), entry.getIntValue()))
            .collect(toImmutableList());
    int larger = 0;
    for (SizeCount entry : allSizes) {
      nextNumber.addTo(entry.size(), larger + 1);
      larger += entry.count();
    }
    int[] counted = sizeOfLabel.keySet().toIntArray();
    Arrays.sort(counted);
    Int2IntOpenHashMap numbers = new Int2IntOpenHashMap(counted.length);
    for (int label : counted) {
      if (sizeOfLabel.get(label) > 1) {
        numbers.put(label, nextNumber.addTo(sizeOfLabel.get(label), 1));
      }
    }
    for (int i = 0; i < reported.size(); i++) {
      if (numbers.containsKey(reported.getInt(i))) {
        CommunityNumber.send(
            mail, reporters.getInt(i), reported.getInt(i), numbers.get(reported.getInt(i)));
      }
    }
    return (graph, nextMail) -> new Phase.Done<>(applyNumbers(nextMail));
  }

  private Memberships applyNumbers(Mailbox mail) {
    Int2IntOpenHashMap numbers =
        new Int2IntOpenHashMap(mail.expected(CommunityNumber.CHANNEL, CommunityNumber.BYTES));
    for (CommunityNumber news = new CommunityNumber(mail); news.next(); ) {
      numbers.put(news.label, news.number);
    }
    Assignments communities = new Assignments();
    for (int i = 0; i < labels.size(); i++) {
      int number = numbers.get(labels.label(i));
      if (number > 0) {
        communities.add(labels.customer(i), number);
      }
    }
    return new Memberships(communities, allSizes, edgeEnds, null, null);
  }

  /** So many customers of the reporting slice hold a label. */
  private static final class MemberCount extends WireRecord {
    static final Channel CHANNEL = Channel.of(MemberCount.class);
    static final int BYTES = 6;

    int label;
    int members;
    int reporter;

    MemberCount(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int slice, int label, int members, int reporter) {
      mail.to(slice, CHANNEL).putInt(label).putSmall(members).putSmall(reporter);
    }

    @Override
    protected void read(Unpacker in) {
      label = in.getInt();
      members = in.getSmall();
      reporter = in.getSmall();
    }
  }

  /** The reporting slice has counted so many communities of one size. */
  private static final class SizeReport extends WireRecord {
    private static final Channel CHANNEL = Channel.of(SizeReport.class);

    int size;
    int communities;
    int reporter;

    SizeReport(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int size, int communities, int reporter) {
      mail.toAll(CHANNEL).putSmall(size).putSmall(communities).putSmall(reporter);
    }

    @Override
    protected void read(Unpacker in) {
      size = in.getSmall();
      communities = in.getSmall();
      reporter = in.getSmall();
    }
  }

  /** The number that a label has got. */
  private static final class CommunityNumber extends WireRecord {
    static final Channel CHANNEL = Channel.of(CommunityNumber.class);
    static final int BYTES = 8;

    int label;
    int number;

    CommunityNumber(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int slice, int label, int number) {
      mail.to(slice, CHANNEL).putInt(label).putInt(number);
    }

    @Override
    protected void read(Unpacker in) {
      label = in.getInt();
      number = in.getInt();
    }
  }
}
