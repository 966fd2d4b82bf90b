package kith.cli.pipeline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Map;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stored;
import kith.cli.options.ClusterOptions;
import kith.cluster.ClusterReport;
import kith.cluster.earlier.EarlierCommunities;
import kith.cluster.giraph.ClusterPlan;
import kith.cluster.leiden.Leiden;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.JsonFiles;
import kith.mapreduce.Jobs;
import kith.profile.digest.ProfileReport;
import kith.profile.history.Previous;
import org.jspecify.annotations.Nullable;

/**
 * The run that {@code --previous} names.
 *
 * @param memberships null if only its profiles are left
 */
record PreviousRun(RunFolder folder, Stored profiles, @Nullable Stored memberships) {
  static PreviousRun in(RunFolder folder) throws IOException {
    Stored profiles = folder.profiles();
    return new PreviousRun(folder, profiles, folder.membershipsOf(profiles));
  }

  /** Its memberships, if they were made from this very network with these settings. */
  @Nullable Stored sameClustering(Stored link, Map<String, Object> settings) {
    return memberships != null
            && memberships.follows(link)
            && asJson(settings).equals(asJson(memberships.record().settings()))
        ? memberships
        : null;
  }

  private static String asJson(Map<String, Object> settings) {
    return JsonFiles.MAPPER.valueToTree(settings).toString();
  }

  /** Its memberships, if a clustering with these options starts from them. */
  @Nullable Stored startFor(ClusterOptions options) {
    return memberships != null
            && options.continues(
                memberships.report(ClusterReport.class), memberships.record().settings())
        ? memberships
        : null;
  }

  /** Runs the jobs that bring its communities to this network's customers. */
  ClusterPlan plan(Jobs jobs, Network network, ClusterOptions options) throws IOException {
    Stored start = requireNonNull(memberships);
    return new ClusterPlan(
        network,
        options.algorithm(start.report(ClusterReport.class).algorithm().equals(Leiden.NAME)),
        options.minProbability(),
        EarlierCommunities.find(jobs, network, new Profiles(profiles.files()), start.files()));
  }

  /**
   * A repeat of {@code --previous a --output a} finds its own result there, which would show no
   * change.
   */
  boolean isRepeatOf(Stored clustered) {
    return profiles.follows(clustered) && profiles.report(ProfileReport.class).changes() != null;
  }

  Previous forProfiling(Stored clustered) {
    return profiles
        .report(ProfileReport.class)
        .asPrevious(new Profiles(profiles.files()), isRepeatOf(clustered));
  }
}
