package kith.profile.evaluation;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.mapreduce.Jobs;
import kith.mapreduce.task.Counts;
import kith.mapreduce.task.Source;
import kith.profile.quality.Agreement;
import kith.profile.quality.Likeness;
import kith.profile.quality.Structure;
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
   * Runs the jobs for each measure.
   *
   * @param described a network of the same customers that has their attributes, if any has
   * @param truth sources that send {@link ById.TruthLine}s; may be none
   */
  public static Evaluation run(
      Jobs jobs,
      Network network,
      Communities communities,
      Network described,
      List<? extends Source> truth)
      throws IOException {
    List<Source> customers = ById.customers(network, communities, ById.Tag.CUSTOMER);
    AgreementJobs.Outcome compared =
        truth.isEmpty() ? null : AgreementJobs.run(jobs, together(customers, truth));
    Counts rows = compared == null ? new Counts() : compared.counts();
    StructureJobs.Outcome weighed = new StructureJobs(network, communities).run(jobs);
    return new Evaluation(
        communities.count(),
        weighed.coverage(),
        weighed.structure(),
        described.attributes().isEmpty()
            ? null
            : LikenessJobs.run(
                jobs,
                together(customers, ById.values(described)),
                communities.sizes(),
                Likeness.BUDGET),
        compared == null ? null : compared.agreement(),
        rows.get(LabellingJob.ROWS),
        rows.get(LabellingJob.UNKNOWN),
        rows.get(LabellingJob.UNLABELLED));
  }

  /** The agreement of a run with another, over the customers whom both have. */
  public static Agreement agreement(
      Jobs jobs, Network network, Communities communities, Network otherNetwork, Communities others)
      throws IOException {
    return AgreementJobs.run(
            jobs,
            together(
                ById.customers(network, communities, ById.Tag.CUSTOMER),
                ById.customers(otherNetwork, others, ById.Tag.CUSTOMER_OF_OTHER_RUN)))
        .agreement();
  }

  private static List<Source> together(List<Source> first, List<? extends Source> second) {
    return ImmutableList.copyOf(Iterables.concat(first, second));
  }
}
