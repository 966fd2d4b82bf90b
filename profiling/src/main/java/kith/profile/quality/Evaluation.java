package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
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
import kith.core.storage.CsvOutput;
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
  /** Customer, community. */
  private static final int ROW = 0;

  /** The same, from a line that may be a header. */
  private static final int HEADER = 1;

  /** A customer who is to be compared even without a community, and an empty text. */
  private static final int PRESENT = 2;

  /** Sends one row of the truth to the job. Its community may be empty. */
  public static void sendTruth(Shuffle out, Bytes customer, Bytes community) throws IOException {
    out.to(0, ROW).putText(customer).putText(community);
  }

  /** Sends a line that is probably a header. It counts as a row only if it names a customer. */
  public static void sendTruthHeader(Shuffle out, Bytes customer, Bytes community)
      throws IOException {
    out.to(0, HEADER).putText(customer).putText(community);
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
            (customer, text, label) -> out.to(0, PRESENT).putText(id.view(text)).putSmall(0));
      }
      profiles.readMembers(
          task.conf(),
          member ->
              sendTruth(
                  out,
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
      Bytes text = new Bytes();
      long unknown = 0;
      long unlabelled = 0;
      while (buckets.next()) {
        for (int tag = ROW; tag <= PRESENT; tag++) {
          for (Unpacker in = buckets.records(tag); in.hasNext(); ) {
            int customer = ids.find(in.getText(text));
            customer =
                customer != TextIndex.ABSENT ? customer : ids.find(CsvOutput.unguarded(text));
            in.getText(text);
            if (customer == TextIndex.ABSENT) {
              unknown += tag == ROW ? 1 : 0;
            } else if (tag == PRESENT) {
              labelled.set(customer);
            } else if (text.length() == 0) {
              unlabelled++;
            } else {
              labelled.set(customer);
              who.add(customer);
              where.add(names.add(text));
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
      implements Question<Agreement> {
    @Override
    public Agreement answer(Task task, Buckets buckets) throws IOException {
      return Truth.read(task, buckets, network)
          .agreementWith(Cover.read(task.conf(), network, communities));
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
          truth == null ? null : truth.agreementWith(found),
          truth == null ? 0 : truth.rows(),
          truth == null ? 0 : truth.unknown(),
          truth == null ? 0 : truth.unlabelled());
    }
  }
}
