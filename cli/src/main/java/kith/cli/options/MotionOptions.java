package kith.cli.options;

import static kith.core.InputException.require;

import java.util.Objects;
import kith.cluster.swarm.Motion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that the swarms and the optimiser share. */
public class MotionOptions {
  @Option(names = "--inertia", paramLabel = "W", description = "Default: 0.729.")
  double inertia = 0.729;

  @Option(
      names = "--c1",
      paramLabel = "C",
      description = "The pull of a particle's own best position. Default: 1.49445.")
  double cognitive = 1.49445;

  @Option(
      names = "--c2",
      paramLabel = "C",
      description = "The pull of its guide. Default: 1.49445.")
  double social = 1.49445;

  @Option(
      names = "--interval",
      paramLabel = "N",
      description =
          "Iterations between exchanges and migrations. Default: 5, or 40 for a swarm that is not refined.")
  @Nullable Integer interval;

  public Motion motion() {
    require(
        inertia >= 0
            && inertia <= 10
            && cognitive >= 0
            && cognitive <= 10
            && social >= 0
            && social <= 10,
        "--inertia, --c1 and --c2 must be from 0 to 10");
    return new Motion(inertia, cognitive, social);
  }

  public int interval() {
    return interval(5);
  }

  int interval(int usual) {
    require(interval == null || interval >= 1, "--interval must be 1 or more");
    return Objects.requireNonNullElse(interval, usual);
  }
}
