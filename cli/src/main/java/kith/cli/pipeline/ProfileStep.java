package kith.cli.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.cli.folder.Results;
import kith.cli.folder.Stage;
import kith.cli.folder.Stored;
import kith.cli.options.RunOptions;
import kith.cli.session.Session;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.Locations;
import kith.core.storage.StageFiles;
import kith.link.config.Config;
import kith.mapreduce.Jobs;
import kith.profile.ProfileStage;
import kith.profile.centrality.PathBudget;
import kith.profile.digest.ProfileReport;
import kith.profile.index.IndexJob;
import kith.profile.leads.Suspects;
import kith.report.ReportPage;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The last stage of a command: the profiles, their index and the report. */
record ProfileStep(
    Session session,
    StageRunner stages,
    RunOptions command,
    Config config,
    Decisions decisions,
    @Nullable PreviousRun before) {
  static final String VERDICTS = "verdicts";

  private static final String PREVIOUS_TIME = "previous_time";

  Stored run(Results results) throws IOException {
    PathBudget budget =
        command.pathBudget == null
            ? PathBudget.ofRun(
                results.network().parts().customers(),
                results.communities().sizes(),
                results.seed())
            : PathBudget.ofEach(command.pathBudget, results.seed());
    Stored clustered = requireNonNull(results.memberships());
    Stored repeated = before != null && before.isRepeatOf(clustered) ? before.profiles() : null;
    if (repeated != null && command.resume && isCurrent(repeated, budget)) {
      session.display().reused(Stage.PROFILE.command());
      return repeated;
    }
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("path_budget", command.pathBudget);
    settings.put("previous", command.previous == null ? null : Locations.show(command.previous));
    if (before != null) {
      settings.put(
          PREVIOUS_TIME,
          repeated != null
              ? repeated.record().settings().get(PREVIOUS_TIME)
              : before.folder().timeOf(before.profiles()).toString());
    }
    if (command.verdicts != null) {
      settings.put(VERDICTS, Decisions.named(session.jobs().conf(), command.verdicts).toString());
    }
    return stages.run(
        Stage.PROFILE,
        clustered,
        budget
            + " "
            + (before == null ? "" : before.profiles().record().id())
            + " rings "
            + config.rings()
            + " "
            + decisions.digest(),
        settings,
        folder -> write(results, budget, repeated, settings, folder));
  }

  private boolean isCurrent(Stored profiles, PathBudget budget) throws IOException {
    ProfileReport report = profiles.report(ProfileReport.class);
    return report.pathBudget() == budget.fixed()
        && report.review() != null
        && report.review().digest().equals(decisions.digest())
        && stages.run().copies(Stage.PROFILE).contains(profiles);
  }

  private ProfileReport write(
      Results results,
      PathBudget budget,
      @Nullable Stored repeated,
      Map<String, Object> settings,
      Path folder)
      throws IOException {
    Jobs jobs = session.jobs();
    // A network of format 1 does not know that its ids are person codes.
    boolean masks =
        results.link().record().config() == null
            && config.customers() != null
            && config.customers().hidesPerson();
    Decisions.Applied decided =
        decisions.applyTo(jobs, masks ? results.network().withMaskedIds() : results.network());
    Network network = decided.network();
    ProfileStage.Outcome outcome =
        ProfileStage.run(
            jobs,
            network,
            results.communities(),
            budget,
            before == null ? null : before.forProfiling(requireNonNull(results.memberships())),
            config.rings() || network.flagged() >= 0
                ? new Suspects(network, decided.cleared(), config.nearbyLinks(), 0, results.seed())
                : null,
            folder);
    ProfileReport report = outcome.report().with(decided.review());
    if (repeated != null) {
      for (String name :
          Iterables.concat(
              List.of(Profiles.CHANGES_CSV), repeated.files().parts(Profiles.CHANGES))) {
        stages.run().copyFile(repeated, name, folder);
      }
      report = report.withChanges(requireNonNull(repeated.report(ProfileReport.class).changes()));
    }
    Profiles profiles = new Profiles(StageFiles.soFar(jobs.conf(), folder, StageFiles.AVRO));
    IndexJob.run(jobs, network, profiles, folder);
    ReportPage.writeRun(
        jobs.conf(),
        ClosingSummary.headline(stages.run(), results, settings, report),
        results.linkReport(),
        results.communities(),
        outcome,
        profiles,
        new Path(folder, ReportPage.FILE));
    return report;
  }
}
