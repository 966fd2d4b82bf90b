package kith.cli.command;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import kith.cli.options.MotionOptions;
import kith.cli.session.Terminal;
import kith.cli.session.TextTable;
import kith.cluster.swarm.IslandOptimiser;
import kith.cluster.swarm.TestFunction;
import kith.core.InputException;
import kith.core.Seeds;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Runs the swarms' island optimiser on twelve standard test functions.")
public final class OptimizeCommand implements KithCommand {
  @Mixin private MotionOptions motion = new MotionOptions();

  @Option(
      names = "--dimensions",
      paramLabel = "N",
      description = "Of the six functions that take any number. Default: 5.")
  private int dimensions = 5;

  @Option(names = "--islands", paramLabel = "N", description = "Default: 8.")
  private int islands = 8;

  @Option(names = "--particles", paramLabel = "N", description = "On each island. Default: 20.")
  private int particles = 20;

  @Option(names = "--iterations", paramLabel = "N", description = "Default: 200.")
  private int iterations = 200;

  @Option(names = "--runs", paramLabel = "N", description = "Default: 15.")
  private int runs = 15;

  @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
  private long seed = 1;

  @Override
  public void run(Terminal terminal) {
    InputException.require(
        dimensions >= 2 && Ints.min(islands, particles, iterations, runs) >= 1,
        "--dimensions must be 2 or more, and the other counts 1 or more");
    IslandOptimiser optimiser =
        new IslandOptimiser(motion.motion(), islands, particles, iterations, motion.interval());
    TextTable table =
        new TextTable()
            .row(
                "function",
                "dimensions",
                "optimum",
                "worst",
                "best",
                "median",
                "mean",
                "deviation");
    for (TestFunction function : TestFunction.values()) {
      double[] found =
          IntStream.range(0, runs)
              .parallel()
              .mapToDouble(run -> optimiser.minimise(function, dimensions, Seeds.mix(seed, run)))
              .toArray();
      Stats stats = Stats.of(found);
      List<Object> row =
          Lists.newArrayList(
              Ascii.toLowerCase(function.name()),
              function.dimensions(dimensions),
              function.optimum());
      DoubleStream.of(
              stats.max(),
              stats.min(),
              Quantiles.median().compute(found),
              stats.mean(),
              stats.populationStandardDeviation())
          .forEach(value -> row.add(String.format(Locale.ROOT, "%.4g", value)));
      table.row(row);
    }
    table.print(terminal.out());
    terminal
        .out()
        .println(
            runs + " runs of " + TextTable.format(optimiser.evaluations()) + " evaluations each.");
  }
}
