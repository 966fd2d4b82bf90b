package kith.cli.options;

import static kith.core.InputException.require;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import kith.cluster.dbscan.Dbscan;
import kith.cluster.engine.Algorithm;
import kith.cluster.lpa.LabelPropagation;
import kith.core.InputException;
import kith.core.stage.Network;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The options that shape the communities. */
public final class ClusterOptions {
  enum Name {
    LPA,
    DBSCAN,
    PSOC,
    PPSOC
  }

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description =
          "lpa (label propagation, the default), dbscan, or the particle swarms psoc and ppsoc.")
  private Name algorithm = Name.LPA;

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

  @ArgGroup(validate = false, heading = "%nFor psoc and ppsoc:%n")
  private SwarmOptions swarm = new SwarmOptions();

  public boolean needsAttributes() {
    return algorithm == Name.PSOC || algorithm == Name.PPSOC;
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
    require(minPoints >= 1, "--min-points must be 1 or more");
    require(workers == null || workers >= 1, "--workers must be 1 or more");
  }

  public Algorithm algorithm() {
    return switch (algorithm) {
      case LPA -> new LabelPropagation(seed);
      case DBSCAN -> new Dbscan(minPoints);
      case PSOC, PPSOC -> swarm.toAlgorithm(algorithm == Name.PPSOC, seed);
    };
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
    settings.put("algorithm", algorithm().name());
    settings.put("min_probability", minProbability());
    if (algorithm == Name.DBSCAN) {
      settings.put("min_points", minPoints);
    }
    if (needsAttributes()) {
      settings.putAll(swarm.settings(network.parts().customers()));
    }
    settings.put("seed", seed);
    return settings;
  }
}
