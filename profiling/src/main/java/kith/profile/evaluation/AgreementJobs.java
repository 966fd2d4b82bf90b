package kith.profile.evaluation;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Counts;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.profile.quality.Agreement;
import kith.profile.quality.Cover;
import kith.profile.quality.MutualInformation;
import kith.profile.quality.PairCounts;
import org.apache.hadoop.conf.Configuration;

/**
 * Measures how two covers agree. After {@link LabellingJob}, one job brings the members of each
 * community of either cover together. Where communities overlap, a last one tells each of them the
 * sizes of those that it meets.
 */
record AgreementJobs(Layout layout, boolean overlaps) implements Serializable {
  private static final String CELLS = "cells";
  private static final String SHARE = "share";

  enum Side {
    FOUND,
    TRUTH;

    Side other() {
      return this == FOUND ? TRUTH : FOUND;
    }
  }

  /** {@code counts} are those of {@link LabellingJob}. */
  record Outcome(Agreement agreement, Counts counts) {}

  /** What some communities of one cover add to the measures. */
  private record Share(
      PairCounts own, PairCounts joint, Int2IntOpenHashMap sizes, Int2IntOpenHashMap cells)
      implements Serializable {
    Share() {
      this(new PairCounts(), new PairCounts(), new Int2IntOpenHashMap(), new Int2IntOpenHashMap());
    }

    static Share of(Configuration conf, JobOutput job, Side side) throws IOException {
      Share all = new Share();
      for (Share share : job.notes(conf, SHARE + side, Share.class)) {
        all.own.addAll(share.own);
        all.joint.addAll(share.joint);
        share.sizes.forEach(all.sizes::addTo);
        share.cells.forEach(all.cells::addTo);
      }
      return all;
    }
  }

  /** The sources send a run's customers and what they are compared with, {@link ById}. */
  static Outcome run(Jobs jobs, List<Source> sources) throws IOException {
    Configuration conf = jobs.conf();
    Layout layout = jobs.layoutFor(Source.bytesOf(sources));
    JobOutput labelled =
        jobs.shuffle("labelling customers", sources, layout, new LabellingJob(layout));
    int customers = (int) labelled.counts().get(LabellingJob.CUSTOMERS);
    AgreementJobs plan =
        new AgreementJobs(layout, labelled.counts().get(LabellingJob.OVERLAPPING) > 0);
    JobOutput counted =
        jobs.shuffle(
            "counting pairs", labelled.spools(conf, LabellingJob.OUTPUT), layout, plan::count);
    Share found = Share.of(conf, counted, Side.FOUND);
    Share truth = Share.of(conf, counted, Side.TRUTH);
    MutualInformation information = new MutualInformation(customers);
    double nmi =
        plan.overlaps
            ? information.ofCovers(
                found.sizes,
                truth.sizes,
                jobs
                    .shuffle(
                        "matching communities",
                        counted.spools(conf, CELLS),
                        layout,
                        new Matching(information, found.sizes, truth.sizes))
                    .notes(conf, SHARE, Double.class)
                    .stream()
                    .mapToDouble(Double::doubleValue)
                    .sum())
            : information.ofPartitions(found.sizes, truth.sizes, found.cells);
    return new Outcome(
        Agreement.of(customers, found.own, truth.own, found.joint, nmi), labelled.counts());
  }

  private void count(Task task, Buckets buckets) throws IOException {
    Share found = new Share();
    Share truth = new Share();
    try (Shuffle out = task.spool(CELLS, layout)) {
      while (buckets.next()) {
        countSide(buckets, Side.FOUND, found, out);
        countSide(buckets, Side.TRUTH, truth, out);
      }
    }
    task.note(SHARE + Side.FOUND, found);
    task.note(SHARE + Side.TRUTH, truth);
  }

  private void countSide(Buckets buckets, Side side, Share share, Shuffle out) throws IOException {
    CoverBuilder ours = new CoverBuilder();
    CoverBuilder theirs = new CoverBuilder();
    for (Labelled customer = new Labelled(buckets, side); customer.next(); ) {
      ours.add(customer.own);
      theirs.add(customer.other);
    }
    Cover own = ours.build();
    Cover other = theirs.build();
    // Their members' other communities are counted in the buckets that have those whole.
    IntPredicate whole = community -> layout.ofHash(ours.names.hash(community)) == buckets.number();
    share.own.add(own, own, whole);
    if (side == Side.FOUND) {
      share.joint.add(own, other, whole);
    }
    Bytes name = new Bytes();
    for (int community : IntStream.range(0, own.count()).filter(whole).toArray()) {
      int size = own.members().size(community);
      share.sizes.addTo(size, 1);
      if (overlaps) {
        Cell.send(out, side, ours.names.get(community, name), size, 0);
        for (Int2IntMap.Entry cell : own.cellsOf(community, other).int2IntEntrySet()) {
          Cell.send(
              out,
              side.other(),
              theirs.names.get(cell.getIntKey(), name),
              size,
              cell.getIntValue());
        }
      } else if (side == Side.FOUND) {
        own.cellsOf(community, other)
            .values()
            .forEach((int shared) -> share.cells.addTo(shared, 1));
      }
    }
  }

  private static final class CoverBuilder {
    final TextIndex names = new TextIndex();
    private final IntArrayList who = new IntArrayList();
    private final IntArrayList where = new IntArrayList();
    private final Bytes name = new Bytes();
    private int customers;

    void add(TextList labels) {
      for (int i = 0; i < labels.size(); i++) {
        who.add(customers);
        where.add(names.add(labels.get(i, name)));
      }
      customers++;
    }

    Cover build() {
      return Cover.of(customers, who, where);
    }
  }

  private record Matching(
      MutualInformation information, Int2IntOpenHashMap foundSizes, Int2IntOpenHashMap truthSizes)
      implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      double unexplained = 0;
      while (buckets.next()) {
        unexplained +=
            sum(new Cell(buckets, Side.FOUND), truthSizes)
                + sum(new Cell(buckets, Side.TRUTH), foundSizes);
      }
      task.note(SHARE, unexplained);
    }

    private double sum(Cell cell, Int2IntMap otherSizes) {
      TextIndex names = new TextIndex();
      Int2IntMap ownSizes = new Int2IntOpenHashMap();
      IntArrayList communities = new IntArrayList();
      IntArrayList sizes = new IntArrayList();
      IntArrayList shared = new IntArrayList();
      while (cell.next()) {
        if (cell.shared == 0) {
          ownSizes.put(names.add(cell.community), cell.size);
        } else {
          communities.add(names.add(cell.community));
          sizes.add(cell.size);
          shared.add(cell.shared);
        }
      }
      IntLists sizesOf = IntLists.of(names.size(), communities, sizes);
      IntLists sharedOf = IntLists.of(names.size(), communities, shared);
      return IntStream.range(0, names.size())
          .mapToDouble(community ->
              information.unexplained(
                  ownSizes.get(community),
                  IntArrayList.wrap(sizesOf.copy(community)),
                  IntArrayList.wrap(sharedOf.copy(community)),
                  otherSizes))
          .sum();
    }
  }

  /**
   * A customer's communities in one cover and in the other, once in each bucket that has one of the
   * first.
   */
  static final class Labelled extends WireRecord {
    final TextList own = new TextList();
    final TextList other = new TextList();

    Labelled(Buckets buckets, Side side) {
      super(buckets.records(side));
    }

    static void send(Shuffle out, Side side, TextList own, TextList other) throws IOException {
      Bytes label = new Bytes();
      IntSet reached = new IntArraySet(own.size());
      for (int i = 0; i < own.size(); i++) {
        int bucket = out.layout().ofHash(own.get(i, label).hash());
        if (reached.add(bucket)) {
          out.to(bucket, side).putTexts(own).putTexts(other);
        }
      }
    }

    @Override
    protected void read(Unpacker in) {
      in.getTexts(own);
      in.getTexts(other);
    }
  }

  /**
   * Tells a community that one of this size shares so many members with it. With none shared, the
   * size is its own.
   */
  private static final class Cell extends WireRecord {
    final Bytes community = new Bytes();
    int size;
    int shared;

    Cell(Buckets buckets, Side side) {
      super(buckets.records(side));
    }

    static void send(Shuffle out, Side side, Bytes community, int size, int shared)
        throws IOException {
      out.by(community, side).putSmall(size).putSmall(shared);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(community);
      size = in.getSmall();
      shared = in.getSmall();
    }
  }
}
