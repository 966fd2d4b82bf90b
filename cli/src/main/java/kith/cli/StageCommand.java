package kith.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import kith.cli.folder.Stage;
import kith.core.InputException;
import kith.profile.measure.Measuring;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The four commands that compute stages. They take the same arguments. */
abstract class StageCommand implements KithCommand {

  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "The run's folder.")
  @Nullable Path output;

  @Mixin LinkOptions input = new LinkOptions();

  @Option(
      names = "--network",
      paramLabel = "OTHER",
      description = "Reuse the network of the run in this folder.")
  @Nullable Path network;

  @Mixin ClusterOptions cluster = new ClusterOptions();

  @Option(
      names = "--path-budget",
      paramLabel = "STEPS",
      description =
          "Past this work for one community, its shortest paths are sampled. Default: 5e10.")
  double pathBudget = Measuring.Limits.DEFAULT_BUDGET;

  @Option(
      names = "--previous",
      paramLabel = "DIR",
      description = "Keep the community ids of this earlier run, and write changes.csv.")
  @Nullable Path previous;

  @Option(
      names = "--resume",
      description = "Reuse each finished stage whose inputs and settings are unchanged.")
  boolean resume;

  @Option(
      names = "--overwrite",
      description = "Replace an earlier run, once this one has succeeded.")
  boolean overwrite;

  @Spec CommandLine.Model.@Nullable CommandSpec spec;

  final Stage first;
  final Stage last;

  StageCommand(Stage first, Stage last) {
    this.first = first;
    this.last = last;
  }

  @Override
  public void run(Terminal terminal) throws IOException {
    cluster.check();
    InputException.require(pathBudget >= 1, "--path-budget must be 1 or more");
    InputException.require(!(resume && overwrite), "give --resume or --overwrite, not both");
    InputException.require(
        network == null || last != Stage.LINK,
        "`kith link` builds a network, so it takes no --network");
    new Pipeline(terminal, this).run();
  }

  /** Whether the user typed this option. */
  boolean gave(String option) {
    return requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(option);
  }

  @Command(description = "Links, clusters and profiles: tables in, communities out.")
  static final class Run extends StageCommand {
    Run() {
      super(Stage.LINK, Stage.PROFILE);
    }
  }

  @Command(description = "Builds the weighted network from the tables.")
  static final class LinkOnly extends StageCommand {
    LinkOnly() {
      super(Stage.LINK, Stage.LINK);
    }
  }

  @Command(description = "Finds the communities in a run's network.")
  static final class ClusterOnly extends StageCommand {
    ClusterOnly() {
      super(Stage.CLUSTER, Stage.CLUSTER);
    }
  }

  @Command(description = "Measures a run's communities and writes the CSV files.")
  static final class ProfileOnly extends StageCommand {
    ProfileOnly() {
      super(Stage.PROFILE, Stage.PROFILE);
    }
  }
}
