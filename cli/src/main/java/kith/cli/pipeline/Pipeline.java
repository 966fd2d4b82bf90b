package kith.cli.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stage;
import kith.cli.folder.Stored;
import kith.cli.options.ClusterOptions;
import kith.cli.options.LinkOptions;
import kith.cli.options.RunOptions;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.cluster.ClusterStage;
import kith.cluster.giraph.ClusterPlan;
import kith.core.InputException;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.JsonFiles;
import kith.core.storage.Locations;
import kith.link.LinkStage;
import kith.link.config.Config;
import kith.link.counts.LinkReport;
import kith.link.match.ModelFile;
import kith.report.ReportPage;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Takes one command through its stages: checks everything, computes or reuses each, and publishes.
 */
public final class Pipeline {
  private static final ImmutableList<String> WRITTEN_NAMES =
      ImmutableList.of(
          Stage.LINK.folder(),
          Stage.CLUSTER.folder(),
          Stage.PROFILE.folder(),
          RunFolder.SUCCESS,
          RunFolder.SUMMARY,
          RunFolder.LOG,
          Profiles.MEMBERS_CSV,
          Profiles.COMMUNITIES_CSV,
          Profiles.RECORDS_CSV,
          ModelFile.NAME,
          Profiles.RINGS_CSV,
          Profiles.RING_MEMBERS_CSV,
          Profiles.LEADS_CSV,
          Profiles.CHANGES_CSV,
          ReportPage.FILE,
          LinkStage.REJECTS_FILE);

  private final Terminal terminal;
  private final Configuration conf;
  private final RunOptions command;
  private final Stage first;
  private final Stage last;
  private final RunFolder run;
  private final Config config;

  public Pipeline(Terminal terminal, RunOptions command, Stage first, Stage last)
      throws IOException {
    this.first = first;
    this.last = last;
    this.terminal = terminal;
    this.conf = terminal.conf();
    this.command = command;
    this.config = command.input.read(conf);

    this.run = new RunFolder(conf, requireNonNull(command.output));
  }

  public void run() throws IOException {
    LinkStage linker =
        first == Stage.LINK && command.network == null ? new LinkStage(conf, config) : null;
    checkFolder();
    boolean described =
        linker == null
            ? !earlierStages().network().attributes().isEmpty()
            : !config.attributes().isEmpty();
    if (command.cluster.needsAttributes()
        && !described
        && first != Stage.PROFILE
        && last != Stage.LINK) {
      throw new InputException(
          "this algorithm groups customers by their attributes, and the config that the network is linked with has no 'attributes'");
    }
    PreviousRun before = previousRun();
    Decisions decisions =
        last == Stage.PROFILE ? new Decisions(conf, config, run, verdictFolders(before)) : null;
    Results results;
    try (Session session = Session.writing(terminal, run)) {
      checkFolder(); // Again, now that no other run can change it.
      results = session.guarded(() -> computeAndPublish(session, linker, decisions));
    }
    ClosingSummary.print(terminal.out(), results, run);
  }

  /** An investigator may still be at work on any run of the chain. */
  private List<Path> verdictFolders(@Nullable PreviousRun before) throws IOException {
    List<Path> folders = new ArrayList<>();
    if (command.verdicts != null) {
      folders.add(Decisions.named(conf, command.verdicts));
    }
    if (command.network != null) {
      folders.add(new RunFolder(conf, command.network).verdicts());
    }
    if (before != null) {
      folders.add(before.folder().verdicts());
      folders.addAll(Decisions.foldersOf(before.profiles()));
    }
    folders.addAll(Decisions.foldersOf(run.publishedProfiles()));
    return folders;
  }

  private void checkFolder() throws IOException {
    if (!command.resume && !command.overwrite) {
      run.requireRoom(first, command.network == null);
    }
    run.requireOwn(WRITTEN_NAMES);
  }

  /** The stored stages that this command starts from. Options that contradict them are an error. */
  @CanIgnoreReturnValue
  private Results earlierStages() throws IOException {
    boolean profiling = first == Stage.PROFILE;
    RunFolder source =
        command.network == null || profiling ? run : new RunFolder(conf, command.network);
    Results found = source.results(profiling ? Stage.CLUSTER : Stage.LINK);
    Map<String, Object> wanted = LinkOptions.settings(config);
    if (profiling) {
      wanted.putAll(command.cluster.settings(found.network()));
    }
    // Where the choice was left open, the algorithm that ran is no contradiction.
    if (profiling) {
      wanted.remove("algorithm", found.clusterReport().algorithm());
    }
    JsonNode stored = JsonFiles.MAPPER.valueToTree(found.settings());
    wanted.forEach((name, value) -> {
      String option = "--" + name.replace('_', '-');
      boolean given =
          command.gave(option) || (name.equals("min_probability") && command.gave("--epsilon"));
      if (given
          && stored.has(name)
          && !agrees(JsonFiles.MAPPER.valueToTree(value), stored.get(name))) {
        throw new InputException(
            option
                + " differs from what "
                + source
                + " was made with, "
                + (stored.get(name).isNull() ? "which was none" : stored.get(name))
                + "; leave it out, or start again with `kith run`");
      }
    });
    NetworkSettings.requireAgreement(conf, config, found, source);
    return new Results(found.link(), profiling ? found.memberships() : null, null);
  }

  private boolean agrees(JsonNode wanted, JsonNode stored) {
    return wanted.isObject()
        ? config.selection().probabilities().keySet().stream()
            .allMatch(link -> wanted.path(link).equals(stored.path(link)))
        : wanted.toString().equals(stored.toString());
  }

  private Results computeAndPublish(
      Session session, @Nullable LinkStage linker, @Nullable Decisions decisions)
      throws IOException {
    Results results =
        linker != null ? new Results(link(session, linker), null, null) : earlierStages();
    if (last != Stage.LINK && results.memberships() == null) {
      results = new Results(results.link(), cluster(session, results), null);
    }
    if (decisions != null) {
      results =
          new Results(
              results.link(),
              results.memberships(),
              new ProfileStep(session, stages(session), command, config, decisions, previousRun())
                  .run(results));
    }
    results = withLaterStages(results);
    session.publish(results, Summary.of(results));
    if (decisions != null) {
      decisions.keep();
    }
    return results;
  }

  /**
   * Later stages stay if they were computed from these very ones, as after a --resume with no
   * change.
   */
  private Results withLaterStages(Results results) throws IOException {
    Stored memberships =
        results.memberships() != null
            ? results.memberships()
            : following(Stage.CLUSTER, results.link());
    Stored profiles =
        results.profiles() != null || memberships == null
            ? results.profiles()
            : following(Stage.PROFILE, memberships);
    return new Results(results.link(), memberships, profiles);
  }

  private @Nullable Stored following(Stage stage, Stored earlier) throws IOException {
    return run.copies(stage).stream()
        .filter(stored -> stored.follows(earlier))
        .findFirst()
        .orElse(null);
  }

  private Stored link(Session session, LinkStage linker) throws IOException {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("config", Locations.show(command.input.file()));
    settings.putAll(LinkOptions.settings(config));
    settings.put("time_zone", linker.timeZones());
    return stages(session)
        .run(
            Stage.LINK,
            null,
            linker.describeInputs(),
            settings,
            folder -> {
              LinkReport report = linker.run(session.jobs(), folder);
              session.jobs().clearScratch();
              return report;
            });
  }

  private Stored cluster(Session session, Results results) throws IOException {
    ClusterOptions options = command.cluster;
    Network network = results.network();
    Map<String, Object> settings = options.settings(network);
    PreviousRun before = previousRun();
    // Starting from its own result, a clustering would only confirm it.
    Stored same =
        before == null || !command.resume ? null : before.sameClustering(results.link(), settings);
    if (same != null && run.copies(Stage.CLUSTER).contains(same)) {
      session.display().reused(Stage.CLUSTER.command());
      return same;
    }
    Stored start = before == null ? null : before.startFor(options);
    return stages(session)
        .run(
            Stage.CLUSTER,
            results.link(),
            settings
                + " "
                + run.referenceTo(results.link())
                + (start == null ? "" : " from " + start.record().id()),
            settings,
            folder -> {
              ClusterPlan plan =
                  before == null || start == null
                      ? new ClusterPlan(
                          network, options.algorithm(false), options.minProbability(), null)
                      : before.plan(session.jobs(), network, options);
              return ClusterStage.run(
                  session.jobs(), session.giraph(), plan, options.workers(), folder);
            });
  }

  @CanIgnoreReturnValue
  private @Nullable PreviousRun previousRun() throws IOException {
    return command.previous == null || last == Stage.LINK
        ? null
        : PreviousRun.in(new RunFolder(conf, command.previous));
  }

  private StageRunner stages(Session session) {
    return new StageRunner(session, run, command.resume, NetworkSettings.of(conf, config));
  }
}
