package kith.profile.evaluation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.network.WholeNetwork;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.profile.quality.Agreement;
import kith.profile.quality.Cover;
import kith.profile.quality.Likeness;
import kith.profile.quality.Structure;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The measures of quality of one run.
 *
 * @param likeness null without attributes
 * @param truth over the customers whom the truth labels; null without a truth to compare with
 * @param unknownInTruth the truth's rows that name no customer of the run
 * @param unlabelledInTruth its rows that name a customer and no community
 */
public record Evaluation(
    long communities,
    double coverage,
    Structure structure,
    @Nullable Likeness likeness,
    @Nullable Agreement truth,
    long truthRows,
    long unknownInTruth,
    long unlabelledInTruth)
    implements Serializable {

  /**
   * Evaluates in one task.
   *
   * @param described a network of the same customers that has their attributes, if any has
   * @param truth sources that send {@link TruthRecord}s; may be none
   */
  public static Evaluation run(
      Jobs jobs,
      Network network,
      Communities communities,
      Network described,
      List<? extends Source> truth)
      throws IOException {
    return jobs.ask(
        "evaluating",
        truth,
        new Evaluating(network, communities, described, !truth.isEmpty()),
        Evaluation.class);
  }

  /** The agreement of a run with another, over the customers whom both have. */
  public static Agreement agreement(
      Jobs jobs, Network network, Communities communities, Network otherNetwork, Profiles other)
      throws IOException {
    return jobs.ask(
        "comparing",
        List.of(new OtherRun(otherNetwork, other)),
        new Comparing(network, communities),
        Agreement.class);
  }

  private static Cover readCover(Configuration conf, Network network, Communities communities)
      throws IOException {
    IntArrayList who = new IntArrayList();
    IntArrayList where = new IntArrayList();
    for (int part = 0; part < network.parts().count(); part++) {
      IntLists own = communities.read(conf, network.parts(), part);
      for (int place = 0; place < own.count(); place++) {
        for (int i = own.start(place); i < own.end(place); i++) {
          who.add(network.parts().start(part) + place);
          where.add(own.at(i) - 1);
        }
      }
    }
    return Cover.of(network.parts().customers(), who, where);
  }

  private record OtherRun(Network network, Profiles profiles) implements Source {
    @Override
    public long bytes() {
      return 16 << 20;
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Bytes id = new Bytes();
      for (int part = 0; part < network.parts().count(); part++) {
        network.readCustomers(
            task.conf(),
            part,
            (customer, text, label) ->
                TruthRecord.send(out, TruthRecord.Kind.PRESENT, id.view(text), new Bytes()));
      }
      profiles.readMembers(
          task.conf(),
          member ->
              TruthRecord.send(
                  out,
                  TruthRecord.Kind.ROW,
                  id.view((Utf8) member.getCustomer()),
                  Bytes.of(Long.toString(member.getCommunity()))));
    }
  }

  private record Truth(Cover cover, BitSet labelled, long rows, long unknown, long unlabelled) {
    static Truth read(Task task, Buckets buckets, Network network) throws IOException {
      TextIndex ids = network.readIds(task.conf());
      TextIndex names = new TextIndex();
      IntArrayList who = new IntArrayList();
      IntArrayList where = new IntArrayList();
      BitSet labelled = new BitSet();
      long unknown = 0;
      long unlabelled = 0;
      while (buckets.next()) {
        for (TruthRecord.Kind kind : TruthRecord.Kind.values()) {
          for (TruthRecord line = new TruthRecord(buckets, kind); line.next(); ) {
            int customer = ids.find(line.customer);
            customer =
                customer != TextIndex.ABSENT
                    ? customer
                    : ids.find(CsvOutput.unguarded(line.customer));
            if (customer == TextIndex.ABSENT) {
              unknown += kind == TruthRecord.Kind.ROW ? 1 : 0;
            } else if (kind == TruthRecord.Kind.PRESENT) {
              labelled.set(customer);
            } else if (line.community.length() == 0) {
              unlabelled++;
            } else {
              labelled.set(customer);
              who.add(customer);
              where.add(names.add(line.community));
            }
          }
        }
      }
      return new Truth(
          Cover.of(ids.size(), who, where),
          labelled,
          who.size() + unknown + unlabelled,
          unknown,
          unlabelled);
    }

    /** A customer of whom the truth says nothing is neither right nor wrong. */
    Agreement agreementWith(Cover found) {
      return Agreement.of(found.among(labelled), cover.among(labelled));
    }
  }

  private record Comparing(Network network, Communities communities)
      implements SingleTaskQuery<Agreement> {
    @Override
    public Agreement answer(Task task, Buckets buckets) throws IOException {
      return Truth.read(task, buckets, network)
          .agreementWith(readCover(task.conf(), network, communities));
    }
  }

  private record Evaluating(
      Network network, Communities communities, Network described, boolean hasTruth)
      implements SingleTaskQuery<Evaluation> {
    private long[][] values(Configuration conf) throws IOException {
      List<long[]> values = new ArrayList<>();
      for (int part = 0; part < described.parts().count(); part++) {
        Collections.addAll(values, described.reader(conf).values(part));
      }
      if (described.files().equals(network.files())) {
        return values.toArray(long[][]::new);
      }
      TextIndex own = network.readIds(conf);
      TextIndex theirs = described.readIds(conf);
      Bytes id = new Bytes();
      return IntStream.range(0, own.size())
          .map(customer -> theirs.find(own.get(customer, id)))
          .mapToObj(place -> place == TextIndex.ABSENT ? new long[0] : values.get(place))
          .toArray(long[][]::new);
    }

    @Override
    public Evaluation answer(Task task, Buckets buckets) throws IOException {
      Cover found = readCover(task.conf(), network, communities);
      Structure structure =
          Structure.of(
              new WholeNetwork(network.reader(task.conf()), communities.minProbability()), found);
      Likeness likeness =
          described.attributes().isEmpty()
              ? null
              : Likeness.of(found, values(task.conf()), Likeness.BUDGET);
      Truth truth = hasTruth ? Truth.read(task, buckets, network) : null;
      return new Evaluation(
          found.count(),
          found.coverage(),
          structure,
          likeness,
          truth == null ? null : truth.agreementWith(found),
          truth == null ? 0 : truth.rows(),
          truth == null ? 0 : truth.unknown(),
          truth == null ? 0 : truth.unlabelled());
    }
  }
}
