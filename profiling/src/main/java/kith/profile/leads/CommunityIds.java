package kith.profile.leads;

import java.io.IOException;
import java.io.Serializable;
import java.util.function.IntToLongFunction;
import kith.core.storage.Serialized;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The ids that people see for the communities.
 *
 * @param file has each community's lasting id, by rank; null if the rank is the id
 */
public record CommunityIds(@Nullable String file) implements Serializable {
  /** From a community's rank to its id. */
  public IntToLongFunction load(Configuration conf) throws IOException {
    if (file == null) {
      return rank -> rank;
    }
    long[] ids = Serialized.read(conf, new Path(file), long[].class);
    return rank -> ids[rank - 1];
  }
}
