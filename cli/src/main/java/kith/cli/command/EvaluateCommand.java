package kith.cli.command;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.folder.RunWriter;
import kith.cli.folder.Stage;
import kith.cli.folder.StageRecord;
import kith.cli.options.LinkOptions;
import kith.cli.pipeline.Decisions;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.cli.session.TextTable;
import kith.core.InputException;
import kith.core.stage.Network;
import kith.core.storage.StageFiles;
import kith.link.LinkStage;
import kith.link.config.Config;
import kith.mapreduce.Jobs;
import kith.mapreduce.task.Source;
import kith.profile.ProfileStage;
import kith.profile.evaluation.Evaluation;
import kith.profile.history.CommunityIds;
import kith.profile.leads.LeadReport;
import kith.profile.leads.Suspects;
import kith.profile.quality.Agreement;
import kith.profile.quality.Likeness;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Measures the quality of a run's communities, and writes evaluation.json.")
public final class EvaluateCommand implements KithCommand {
  @Mixin private LinkOptions input = new LinkOptions();

  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "The run's folder.")
  private @Nullable Path output;

  @Option(
      names = "--truth",
      paramLabel = "FILE",
      description = "A table of (customer, community) rows to compare with.")
  private @Nullable Path truth;

  @Option(
      names = "--holdout",
      paramLabel = "SHARE",
      description =
          "Hide this share of the known cases, such as 0.5, and see how well the leads find them.")
  private @Nullable Double holdout;

  @Override
  public void run(Terminal terminal) throws IOException {
    Configuration conf = terminal.conf();
    Config config = input.read(conf);
    RunFolder run = new RunFolder(conf, requireNonNull(output));
    // A run that was linked without attributes can still be judged by them.
    LinkStage describer =
        run.results(Stage.CLUSTER).network().attributes().isEmpty()
                && !config.attributes().isEmpty()
            ? new LinkStage(conf, config)
            : null;
    run.requireOwn(List.of(RunWriter.EVALUATION));
    List<Source> truthRows = truth == null ? List.of() : TruthFile.sources(conf, truth);
    if (holdout != null) {
      InputException.require(
          holdout > 0 && holdout <= 1, "--holdout must be above 0, and at most 1");
      InputException.require(
          run.results(Stage.CLUSTER).network().flagged() > 0,
          "--holdout needs known cases, and this run has none; set customers.flag");
    }
    Decisions decisions =
        holdout == null
            ? null
            : new Decisions(conf, config, run, Decisions.foldersOf(run.publishedProfiles()));
    Map<String, Object> measures;
    try (Session session = Session.writing(terminal, run)) {
      session.display().start("evaluate");
      measures =
          session.guarded(() -> {
            Results results = run.results(Stage.CLUSTER);
            Path folder = session.jobs().newScratchFolder();
            Network described =
                describer == null
                    ? results.network()
                    : describer.run(session.jobs(), folder).network(StageFiles.seal(conf, folder));
            Map<String, Object> found =
                measures(
                    Evaluation.run(
                        session.jobs(),
                        results.network(),
                        results.communities(),
                        described,
                        truthRows));
            if (holdout != null && decisions != null) {
              found.putAll(
                  holdOut(
                      session.jobs(),
                      config,
                      results,
                      decisions.applyTo(session.jobs(), results.network()),
                      holdout));
            }
            return found;
          });
      // JSON has no NaN, so a measure that is undefined is written as null.
      Map<String, @Nullable Object> json = new LinkedHashMap<>();
      measures.forEach((name, value) ->
          json.put(
              name, value instanceof Double number && !Double.isFinite(number) ? null : value));
      session.writer().writeEvaluation(json);
    }
    TextTable table = new TextTable();
    Maps.filterKeys(measures, name -> !name.equals("format_version"))
        .forEach((name, value) -> table.row(name.replace('_', ' '), value));
    terminal.out().println();
    table.print(terminal.out());
    if (measures.containsKey("memberships_sampled")) {
      terminal
          .out()
          .println(
              "Silhouette and Tanimoto are estimates from a sample of the memberships. All else is exact.");
    }
  }

  /**
   * Searches again without some of the known cases. The run's own rings and leads stay as they are.
   */
  private static Map<String, Object> holdOut(
      Jobs jobs, Config config, Results results, Decisions.Applied decided, double share)
      throws IOException {
    Network network = decided.network();
    Suspects suspects =
        new Suspects(network, decided.cleared(), config.nearbyLinks(), share, results.seed());
    LeadReport.Holdout found =
        ProfileStage.search(
                jobs,
                suspects,
                results.communities(),
                CommunityIds.RANKS,
                null,
                jobs.newScratchFolder())
            .leads()
            .report()
            .holdout();
    if (found == null) {
      throw new InputException(
          "--holdout "
              + share
              + " hides none of the "
              + network.flagged()
              + " known cases; give a larger share");
    }
    Map<String, Object> measures = new LinkedHashMap<>();
    measures.put("cases_held_out", found.hidden());
    measures.put("cases_among_leads", found.found());
    found
        .precisionAt()
        .forEach((leads, precision) -> measures.put("precision_at_" + leads, precision));
    measures.put("average_precision", found.averagePrecision());
    measures.put("precision_by_chance", found.chance());
    return measures;
  }

  private Map<String, Object> measures(Evaluation evaluation) {
    Map<String, Object> measures =
        new LinkedHashMap<>(
            ImmutableMap.of(
                "format_version",
                StageRecord.FORMAT_VERSION,
                "communities",
                evaluation.communities(),
                "coverage",
                evaluation.coverage(),
                "modularity",
                evaluation.structure().modularity(),
                "conductance",
                evaluation.structure().conductance()));
    Likeness likeness = evaluation.likeness();
    if (likeness != null) {
      measures.putAll(
          ImmutableMap.of("silhouette", likeness.silhouette(), "tanimoto", likeness.tanimoto()));
      if (likeness.sampled() > 0) {
        measures.put("memberships_sampled", likeness.sampled());
      }
    }
    Agreement agreement = evaluation.truth();
    if (agreement != null) {
      InputException.require(
          evaluation.unknownInTruth() < evaluation.truthRows(),
          "no row of "
              + truth
              + " names a customer of this run; where the config names a person column, customers go by that code");
      measures.putAll(
          ImmutableMap.of(
              "omega",
              agreement.omega(),
              "nmi",
              agreement.nmi(),
              "precision",
              agreement.precision(),
              "recall",
              agreement.recall(),
              "f1",
              agreement.f1(),
              "truth_rows",
              evaluation.truthRows(),
              "truth_rows_of_unknown_customers",
              evaluation.unknownInTruth(),
              "truth_rows_without_community",
              evaluation.unlabelledInTruth(),
              "labelled_customers",
              agreement.customers()));
    }
    return measures;
  }
}
