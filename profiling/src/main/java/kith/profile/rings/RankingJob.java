package kith.profile.rings;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.avro.RingProfile;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.measure.Measure;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.core.storage.Serialized;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Task;
import kith.profile.history.Previous;
import kith.profile.history.RingIds;
import kith.profile.leads.Clue;
import kith.profile.leads.LeadsJob;
import org.apache.avro.file.DataFileWriter;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the rings, most suspicious first, and writes their files. They are few, so one task does
 * it.
 */
record RankingJob(Network network, Layout next, @Nullable Previous previous)
    implements SingleTaskQuery<RankingJob.Ranked> {
  static final String INPUT = "candidates";

  /** Below this, a few such sets are to be expected among innocent customers. */
  private static final double STRONG_BITS = 3;

  /**
   * One device behind a dozen customers looks just like a firm. The best of such weak rings are
   * listed too: so many, or one for so many customers, or as many as there are strong ones.
   */
  private static final int LEAST_WEAK = 20;

  private static final int CUSTOMERS_PER_WEAK = 5000;
  private static final int SHOWN = 300;

  /**
   * How many there are, how many of the strong ones are new, the next id, and the first of them.
   */
  record Ranked(
      int rings, int strong, @Nullable Integer newAndStrong, long nextId, List<Ring.Listed> first)
      implements Serializable {}

  /** A ring before it has its rank. */
  static final class Candidate extends WireRecord {
    final Bytes ring = new Bytes();

    Candidate(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Ring ring) throws IOException {
      out.to(0, OnlyTag.RECORD).putText(Bytes.of(Serialized.toBytes(ring)));
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(ring);
    }
  }

  @Override
  public Ranked answer(Task task, Buckets buckets) throws IOException {
    List<Ring> all = new ArrayList<>();
    buckets.next();
    for (Candidate candidate = new Candidate(buckets); candidate.next(); ) {
      all.add(Serialized.fromBytes(candidate.ring.copy(), Ring.class));
    }
    all.sort(
        Comparator.comparingDouble(Ring::bits)
            .reversed()
            .thenComparingInt(ring -> ring.members().get(0).number())
            .thenComparing(Ring::reasons));
    int strong = (int) all.stream().filter(ring -> ring.bits() >= STRONG_BITS).count();
    List<Ring> rings =
        all.subList(
            0,
            Math.min(
                all.size(),
                strong
                    + Ints.max(
                        LEAST_WEAK, strong, network.parts().customers() / CUSTOMERS_PER_WEAK)));
    RingIds ids =
        RingIds.of(
            task.conf(),
            Lists.transform(rings, ring -> Lists.transform(ring.members(), Ring.Member::id)),
            previous);
    List<Ring.Listed> listed =
        IntStream.range(0, rings.size())
            .mapToObj(i ->
                new Ring.Listed(
                    Math.toIntExact(ids.ids().get(i)),
                    ids.previousSizes().isEmpty() ? null : ids.previousSizes().get(i),
                    rings.get(i)))
            .toList();
    write(task, listed);
    return new Ranked(
        rings.size(),
        strong,
        ids.previousSizes().isEmpty()
            ? null
            : (int) listed.stream().limit(strong).filter(Ring.Listed::isNew).count(),
        ids.next(),
        List.copyOf(listed.subList(0, Math.min(SHOWN, rings.size()))));
  }

  private void write(Task task, List<Ring.Listed> rings) throws IOException {
    try (CsvOutput rows = task.csv(Profiles.RINGS_CSV);
        CsvOutput members = task.csv(Profiles.RING_MEMBERS_CSV);
        DataFileWriter<RingProfile> avro = task.avro(Profiles.RINGS, 0, new RingProfile());
        Shuffle leads = task.spool(LeadsJob.INPUT, next)) {
      rows.row(
          Stream.concat(
                  Stream.of(
                      "ring",
                      "score",
                      "size",
                      "flagged",
                      "reasons",
                      "evidence",
                      "new",
                      "previous_size"),
                  network.measures().stream().map(Measure::name))
              .toList());
      members.row("customer", "ring");
      for (Ring.Listed listed : rings) {
        Ring ring = listed.ring();
        Integer before = listed.previousSize();
        List<Ring.Member> byId =
            ImmutableList.sortedCopyOf(Comparator.comparing(Ring.Member::id), ring.members());
        rows.number(listed.id())
            .number(ring.score())
            .number(byId.size())
            .number(ring.knownCases())
            .text(ring.reasons())
            .number(ring.bits())
            .text(before == null ? "" : Boolean.toString(listed.isNew()))
            .text(before == null || before == 0 ? "" : before.toString());
        ring.totals().forEach(rows::text);
        rows.endRow();
        avro.append(
            new RingProfile(
                listed.id(),
                ring.score(),
                ring.knownCases(),
                ring.reasons(),
                ring.bits(),
                List.copyOf(ring.totals()),
                List.copyOf(Lists.transform(byId, Ring.Member::id)),
                before));
        for (Ring.Member member : byId) {
          members.text(member.id()).number(listed.id()).endRow();
          Clue.send(leads, network.parts(), member.number(), member.clue().inRing(listed.id()));
        }
      }
    }
  }
}
