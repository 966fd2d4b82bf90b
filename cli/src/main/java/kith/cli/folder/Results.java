package kith.cli.folder;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import kith.cluster.ClusterReport;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.link.counts.LinkReport;
import kith.profile.digest.ProfileReport;
import org.jspecify.annotations.Nullable;

/**
 * The stages of one run that belong together. The network may be another run's.
 *
 * @param memberships null until the run is clustered
 * @param profiles null until it is profiled
 */
public record Results(Stored link, @Nullable Stored memberships, @Nullable Stored profiles) {
  public List<Stored> stages() {
    return Stream.of(link, memberships, profiles).filter(Objects::nonNull).toList();
  }

  public LinkReport linkReport() {
    return link.report(LinkReport.class);
  }

  public Network network() {
    return linkReport().network(link.files());
  }

  public ClusterReport clusterReport() {
    return requireNonNull(memberships).report(ClusterReport.class);
  }

  public Communities communities() {
    return clusterReport().communities(requireNonNull(memberships).files());
  }

  /** The customers in any community. */
  public long members() {
    return Objects.requireNonNullElseGet(
        clusterReport().members(), () -> communities().memberships());
  }

  public ProfileReport profileReport() {
    return requireNonNull(profiles).report(ProfileReport.class);
  }

  /** The least weight that the run keeps; 0 until it is clustered. */
  public double minProbability() {
    return memberships == null ? 0 : clusterReport().minProbability();
  }

  /** The number of edges that the run keeps. */
  public long edges() {
    return memberships == null ? linkReport().edges() : clusterReport().edges();
  }

  public Profiles profileFiles() {
    return new Profiles(requireNonNull(profiles).files());
  }

  /** That of the clustering. */
  public long seed() {
    return ((Number) requireNonNull(settings().get("seed"))).longValue();
  }

  /** The settings of all stages. */
  public Map<String, Object> settings() {
    Map<String, Object> settings = new LinkedHashMap<>();
    stages().forEach(stage -> settings.putAll(stage.record().settings()));
    return settings;
  }
}
