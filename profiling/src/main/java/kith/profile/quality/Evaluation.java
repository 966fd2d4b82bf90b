package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.Jobs;
import kith.core.job.Question;
import kith.core.job.Shuffle;
import kith.core.job.Source;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.job.Unpacker;
import kith.core.network.Communities;
import kith.core.network.Network;
import kith.core.network.Profiles;
import kith.core.network.ValueSets;
import kith.core.network.WholeNetwork;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The measures of quality of one run.
 *
 * @param likeness null without attributes
 * @param truth null without a truth to compare with
 * @param unknownInTruth the truth's rows that name no customer of the run
 */
public record Evaluation(
    long communities,
    double coverage,
    Structure structure,
    @Nullable Likeness likeness,
    @Nullable Agreement truth,
    long truthRows,
    long unknownInTruth)
    implements Serializable {

  /** Sends one row of the truth to the job. */
  public static void sendTruth(Shuffle out, Bytes customer, Bytes community) throws IOException {
    out.to(0, 0).putText(customer).putText(community);
  }

  /** Sends a line that is probably a header. It counts as a row only if it names a customer. */
  public static void sendTruthHeader(Shuffle out, Bytes customer, Bytes community)
      throws IOException {
    out.to(0, 1).putText(customer).putText(community);
  }

  /**
   * Evaluates in one task.
   *
   * @param described a network of the same customers that has their attributes, if any has
   * @param truth sources that call {@link #sendTruth}; may be none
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

  /** The agreement of a run with another, over the customers of the first. */
  public static Agreement agreement(
      Jobs jobs, Network network, Communities communities, Profiles other) throws IOException {
    return jobs.ask(
        "comparing",
        List.of(new OtherRun(other)),
        new Comparing(network, communities),
        Agreement.class);
  }

  private record OtherRun(Profiles profiles) implements Source {
    @Override
    public long bytes() {
      return 16 << 20;
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Bytes id = new Bytes();
      profiles.readMembers(
          task.conf(),
          member ->
              sendTruth(
                  out,
                  id.view((Utf8) member.getCustomer()),
                  Bytes.of(Long.toString(member.getCommunity()))));
    }
  }

  private record Truth(Cover cover, long rows, long unknown) {
    static Truth read(Task task, Buckets buckets, Network network) throws IOException {
      TextIndex ids = network.readIds(task.conf());
      TextIndex names = new TextIndex();
      IntArrayList who = new IntArrayList();
      IntArrayList where = new IntArrayList();
      Bytes text = new Bytes();
      long rows = 0;
      while (buckets.next()) {
        for (int tag = 0; tag <= 1; tag++) {
          for (Unpacker in = buckets.records(tag); in.hasNext(); ) {
            int customer = ids.find(in.getText(text));
            in.getText(text);
            rows += tag == 0 || customer != TextIndex.ABSENT ? 1 : 0;
            if (customer != TextIndex.ABSENT) {
              who.add(customer);
              where.add(names.add(text));
            }
          }
        }
      }
      return new Truth(Cover.of(ids.size(), who, where), rows, rows - who.size());
    }
  }

  private record Comparing(Network network, Communities communities)
      implements Question<Agreement> {
    @Override
    public Agreement answer(Task task, Buckets buckets) throws IOException {
      return Agreement.of(
          Cover.read(task.conf(), network, communities),
          Truth.read(task, buckets, network).cover());
    }
  }

  private record Evaluating(
      Network network, Communities communities, Network described, boolean hasTruth)
      implements Question<Evaluation> {
    private long[][] values(Configuration conf) throws IOException {
      List<long[]> values = new ArrayList<>();
      for (int part = 0; part < described.parts().count(); part++) {
        Collections.addAll(values, ValueSets.read(conf, described, part));
      }
      if (described.folder().equals(network.folder())) {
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
      Cover found = Cover.read(task.conf(), network, communities);
      Structure structure =
          Structure.of(new WholeNetwork(task.conf(), network, communities.minProbability()), found);
      task.progress();
      Likeness likeness =
          described.attributes().isEmpty()
              ? null
              : Likeness.of(found, values(task.conf()), Likeness.BUDGET);
      task.progress();
      Truth truth = hasTruth ? Truth.read(task, buckets, network) : null;
      return new Evaluation(
          found.count(),
          found.coverage(),
          structure,
          likeness,
          truth == null ? null : Agreement.of(found, truth.cover()),
          truth == null ? 0 : truth.rows(),
          truth == null ? 0 : truth.unknown());
    }
  }
}
