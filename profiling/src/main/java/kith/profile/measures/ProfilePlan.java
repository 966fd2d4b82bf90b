package kith.profile.measures;

import java.io.IOException;
import java.io.Serializable;
import java.util.function.IntToLongFunction;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.storage.Serialized;
import kith.profile.centrality.Centralities;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the profile jobs are to do.
 *
 * @param lastingIds a file with each community's id, by rank; null if the rank is the id
 */
public record ProfilePlan(
    Network network,
    Communities communities,
    Centralities.Limits limits,
    @Nullable String lastingIds)
    implements Serializable {
  /** From a community's rank to the id that people see. */
  IntToLongFunction communityIds(Configuration conf) throws IOException {
    if (lastingIds == null) {
      return rank -> rank;
    }
    long[] ids = Serialized.read(conf, new Path(lastingIds), long[].class);
    return rank -> ids[rank - 1];
  }
}
