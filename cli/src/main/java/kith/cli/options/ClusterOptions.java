package kith.cli.options;

import static kith.core.InputException.require;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import kith.cluster.ClusterReport;
import kith.cluster.auto.Auto;
import kith.cluster.dbscan.Dbscan;
import kith.cluster.engine.Algorithm;
import kith.cluster.leiden.Leiden;
import kith.cluster.lpa.LabelPropagation;
import kith.core.InputException;
import kith.core.stage.Network;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The options that shape the communities. */
public final class ClusterOptions {
  enum Name {
    AUTO,
    LPA,
    LEIDEN,
    DBSCAN,
    ALPA,
    PSOC,
    PPSOC
  }

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description =
          "lpa (label propagation), leiden, dbscan, alpa (propagation that heeds attributes), or the particle swarms psoc and ppsoc. Default: auto, which is lpa unless one community swallows the network, and then leiden.")
  private Name algorithm = Name.AUTO;

  @Option(
      names = "--objective",
      paramLabel = "NAME",
      description =
          "What Leiden maximises: modularity, the default, or cpm, the constant Potts model.")
  private Leiden.Objective objective = Leiden.Objective.MODULARITY;

  @Option(
      names = "--resolution",
      paramLabel = "R",
      description =
          "Leiden: more gives smaller communities. For cpm it is the least mean p within one. Default: 1.")
  private double resolution = 1;

  @Option(
      names = "--min-probability",
      paramLabel = "R",
      description = "Keep only edges with p >= R. Default: 0.")
  private @Nullable Double minProbability;

  @Option(
      names = "--epsilon",
      paramLabel = "E",
      description = "The same as --min-probability exp(-E).")
  private @Nullable Double epsilon;

  @Option(
      names = "--min-points",
      paramLabel = "N",
      description = "DBSCAN: the neighbours of a core point, itself not counted. Default: 15.")
  private int minPoints = 15;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same files. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Giraph workers on a cluster. Default: from the network's size.")
  private @Nullable Integer workers;

  @ArgGroup(
      validate = false,
      heading = "%nFor psoc and ppsoc; --similarity and --overlap also for alpa:%n")
  private SwarmOptions swarm = new SwarmOptions();

  public boolean needsAttributes() {
    return algorithm == Name.ALPA || algorithm == Name.PSOC || algorithm == Name.PPSOC;
  }

  void check() {
    swarm.check();
    if (minProbability != null && epsilon != null) {
      throw new InputException(
          "give --min-probability or --epsilon, not both: they set the same thing");
    }
    require(
        minProbability == null || (minProbability >= 0 && minProbability <= 1),
        "--min-probability must be from 0 to 1");
    require(epsilon == null || epsilon >= 0, "--epsilon must be 0 or more");
    require(resolution >= 0 && resolution <= 1e9, "--resolution must be from 0 to 1e9");
    require(minPoints >= 1, "--min-points must be 1 or more");
    require(workers == null || workers >= 1, "--workers must be 1 or more");
  }

  /** {@code wasLeiden} says that the run starts from one that Leiden made. */
  public Algorithm algorithm(boolean wasLeiden) {
    return switch (algorithm) {
      case AUTO ->
          new Auto(new LabelPropagation(seed), new Leiden(objective, resolution, seed), wasLeiden);
      case LEIDEN -> new Leiden(objective, resolution, seed);
      case LPA -> new LabelPropagation(seed);
      case DBSCAN -> new Dbscan(minPoints);
      case ALPA -> swarm.withoutSwarm(seed);
      case PSOC, PPSOC -> swarm.toAlgorithm(algorithm == Name.PPSOC, seed);
    };
  }

  /** Whether a run with these options starts from the communities of one that was clustered so. */
  public boolean continues(ClusterReport earlier, Map<String, Object> earlierSettings) {
    return switch (earlier.algorithm()) {
      case LabelPropagation.NAME ->
          (algorithm == Name.LPA || algorithm == Name.AUTO)
              && earlier.minProbability() == minProbability();
      case Leiden.NAME ->
          (algorithm == Name.LEIDEN || (algorithm == Name.AUTO && earlier.reason() != null))
              && earlier.minProbability() == minProbability()
              && leidenSettings().entrySet().stream()
                  .allMatch(own -> own.getValue().equals(earlierSettings.get(own.getKey())));
      default -> false;
    };
  }

  private Map<String, Object> leidenSettings() {
    return ImmutableMap.of(
        "objective", Ascii.toLowerCase(objective.name()), "resolution", resolution);
  }

  public double minProbability() {
    return epsilon != null ? Math.exp(-epsilon) : Objects.requireNonNullElse(minProbability, 0.0);
  }

  /** The number of Giraph workers, or 0 to let the network's size decide. */
  public int workers() {
    return Objects.requireNonNullElse(workers, 0);
  }

  /** What a run records of them, under the options' names. */
  public Map<String, Object> settings(Network network) {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("algorithm", algorithm(false).name());
    settings.put("min_probability", minProbability());
    if (algorithm == Name.AUTO || algorithm == Name.LEIDEN) {
      settings.putAll(leidenSettings());
    }
    if (algorithm == Name.DBSCAN) {
      settings.put("min_points", minPoints);
    }
    if (needsAttributes()) {
      settings.putAll(
          algorithm == Name.ALPA
              ? swarm.settingsWithoutSwarm()
              : swarm.settings(network.parts().customers()));
    }
    settings.put("seed", seed);
    return settings;
  }
}
