package kith.cli.options;

import static java.util.Objects.requireNonNull;

import kith.cli.folder.Stage;
import kith.core.InputException;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The arguments of the four commands that compute stages. */
public final class RunOptions {
  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "The run's folder.")
  public @Nullable Path output;

  @Mixin public LinkOptions input = new LinkOptions();

  @Option(
      names = "--network",
      paramLabel = "OTHER",
      description = "Reuse the network of the run in this folder.")
  public @Nullable Path network;

  @Mixin public ClusterOptions cluster = new ClusterOptions();

  @Option(
      names = "--path-budget",
      paramLabel = "STEPS",
      description =
          "Past this work for one community, its shortest paths are sampled. Default: its share of a budget that follows the size of the run.")
  public @Nullable Double pathBudget;

  @Option(
      names = "--previous",
      paramLabel = "DIR",
      description =
          "Start from this earlier run's communities, keep its ids, and write changes.csv.")
  public @Nullable Path previous;

  @Option(
      names = "--verdicts",
      paramLabel = "FOLDER",
      description = "Also read the verdicts here, and have `kith serve` add new ones here.")
  public @Nullable Path verdicts;

  @Option(
      names = "--resume",
      description = "Reuse each finished stage whose inputs and settings are unchanged.")
  public boolean resume;

  @Option(
      names = "--overwrite",
      description = "Replace an earlier run, once this one has succeeded.")
  public boolean overwrite;

  @Spec private CommandLine.Model.@Nullable CommandSpec spec;

  /** Refuses options that contradict each other, or a command that ends with {@code last}. */
  public void check(Stage last) {
    cluster.check();
    InputException.require(
        pathBudget == null || pathBudget >= 1, "--path-budget must be 1 or more");
    InputException.require(!(resume && overwrite), "give --resume or --overwrite, not both");
    InputException.require(
        network == null || last != Stage.LINK,
        "`kith link` builds a network, so it takes no --network");
  }

  /** Whether the user typed this option. */
  public boolean gave(String option) {
    return requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(option);
  }
}
