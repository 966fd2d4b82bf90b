package kith.profile.history;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.function.IntToLongFunction;
import kith.core.storage.Serialized;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The ids that people see for the communities.
 *
 * @param files each has the lasting ids of {@code width} ranks; none if the rank is the id
 */
public record CommunityIds(ImmutableList<String> files, int width) implements Serializable {
  public static final CommunityIds RANKS = new CommunityIds(ImmutableList.of(), 0);

  /** From a community's rank to its id. It reads a file when it first needs that. */
  public IntToLongFunction load(Configuration conf) {
    if (files.isEmpty()) {
      return rank -> rank;
    }
    int[][] ids = new int[files.size()][];
    return rank -> {
      int file = (rank - 1) / width;
      if (ids[file] == null) {
        try {
          ids[file] = Serialized.read(conf, new Path(files.get(file)), int[].class);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return ids[file][(rank - 1) % width];
    };
  }
}
