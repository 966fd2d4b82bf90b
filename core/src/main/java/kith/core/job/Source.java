package kith.core.job;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;

/** A piece of a job's input, with the code that maps it. */
public interface Source extends Serializable {
  /** About how much there is to read, to balance the map tasks. */
  long bytes();

  /** About how much it writes, to size the sort buffer. */
  default long outputBytes() {
    return bytes();
  }

  void map(Task task, Shuffle out) throws IOException;

  /** The machines that hold the data. */
  default List<String> hosts(Configuration conf) throws IOException {
    return List.of();
  }

  static List<String> hostsOf(Configuration conf, String file, long offset) throws IOException {
    Path path = new Path(file);
    BlockLocation[] blocks = path.getFileSystem(conf).getFileBlockLocations(path, offset, 1);
    return blocks.length == 0 ? List.of() : List.of(blocks[0].getHosts());
  }

  static long bytesOf(List<? extends Source> sources) {
    return sources.stream().mapToLong(Source::bytes).sum();
  }
}
