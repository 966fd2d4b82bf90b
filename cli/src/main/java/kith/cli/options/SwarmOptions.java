package kith.cli.options;

import static kith.core.InputException.require;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import java.util.Objects;
import kith.cluster.attributes.Alpa;
import kith.cluster.attributes.PropagationSettings;
import kith.cluster.swarm.Swarm;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the algorithms that heed attributes. */
final class SwarmOptions extends MotionOptions {
  @Option(
      names = "--refine",
      arity = "1",
      paramLabel = "true|false",
      description =
          "With false the swarm's strings are the clusters, as in the paper, and no propagation follows. Default: true.")
  private boolean refines = true;

  @Option(
      names = "--islands",
      paramLabel = "N",
      description = "Sub-swarms. Default: one for 250,000 customers, and at least 4.")
  private int islands;

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description = "Default: 15, or 200 with --refine false.")
  private @Nullable Integer iterations;

  @Option(
      names = "--max-velocity",
      paramLabel = "V",
      description = "The longest step along each axis. Default: 1.")
  private double maxVelocity = 1;

  @Option(
      names = "--influence",
      paramLabel = "R",
      description = "The radius within which particles meet. Default: 1.")
  private double influence = 1;

  @Option(
      names = "--meetings",
      paramLabel = "N",
      description = "The most particles that one meets in an iteration. Default: 4.")
  private int meetings = 4;

  @Option(
      names = "--similarity",
      paramLabel = "S",
      description = "The fitness threshold, and the bar for joining a community. Default: 0.5.")
  private double similarity = 0.5;

  @Option(
      names = "--migration-threshold",
      paramLabel = "Q",
      description = "PPSOC: particles with less fitness migrate. Default: 0.3.")
  private double migrationThreshold = 0.3;

  @Option(
      names = "--overlap",
      paramLabel = "N",
      description = "The most communities of one customer. Default: 3.")
  private int overlap = 3;

  void check() {
    require(islands >= 0 && islands <= 100_000, "--islands must be from 1 to 100000");
    require(
        iterations() >= 1 && meetings >= 1 && meetings <= 100_000,
        "--iterations and --meetings must be 1 or more");
    require(maxVelocity >= 0 && maxVelocity <= 1e6, "--max-velocity must be from 0 to 1000000");
    require(influence >= 1e-3 && influence <= 1e6, "--influence must be from 0.001 to 1000000");
    require(similarity > 0 && similarity <= 1, "--similarity must be above 0 and at most 1");
    require(
        migrationThreshold >= 0 && migrationThreshold <= 1,
        "--migration-threshold must be from 0 to 1");
    require(overlap >= 1 && overlap <= 16, "--overlap must be from 1 to 16");
  }

  private int iterations() {
    return Objects.requireNonNullElse(iterations, refines ? 15 : 200);
  }

  @Override
  public int interval() {
    return refines ? super.interval() : interval(40);
  }

  Alpa withoutSwarm(long seed) {
    return new Alpa(new PropagationSettings(seed, similarity, overlap));
  }

  Map<String, Object> settingsWithoutSwarm() {
    return ImmutableMap.of("similarity", similarity, "overlap", overlap);
  }

  Swarm toAlgorithm(boolean migrates, long seed) {
    return new Swarm(
        migrates,
        refines,
        seed,
        islands,
        iterations(),
        interval(),
        motion(),
        maxVelocity,
        influence,
        meetings,
        similarity,
        migrationThreshold,
        overlap);
  }

  Map<String, Object> settings(int customers) {
    return ImmutableMap.<String, Object>builder()
        .put("islands", islands > 0 ? islands : Swarm.usualIslands(customers))
        .put("refine", refines)
        .put("iterations", iterations())
        .put("interval", interval())
        .put("inertia", inertia)
        .put("c1", cognitive)
        .put("c2", social)
        .put("max_velocity", maxVelocity)
        .put("influence", influence)
        .put("meetings", meetings)
        .put("similarity", similarity)
        .put("migration_threshold", migrationThreshold)
        .put("overlap", overlap)
        .buildOrThrow();
  }
}
