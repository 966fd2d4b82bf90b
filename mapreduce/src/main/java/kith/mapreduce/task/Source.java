package kith.mapreduce.task;

import com.google.common.collect.Ordering;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kith.mapreduce.block.Shuffle;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;

/** A piece of a job's input, with the code that maps it. */
public interface Source extends Serializable {
  /** About how much there is to read, to choose the number of map tasks. */
  long bytes();

  /** About how long it takes, as so many bytes to read, to balance the map tasks. */
  default long work() {
    return bytes();
  }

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

  /** The three machines that hold most of these sources' bytes, as many as a block has copies. */
  static List<String> bestHosts(Configuration conf, List<? extends Source> sources)
      throws IOException {
    Map<String, Long> bytesOnHost = new TreeMap<>();
    for (Source source : sources) {
      source.hosts(conf).forEach(host -> bytesOnHost.merge(host, source.bytes(), Long::sum));
    }
    return Ordering.natural()
        .onResultOf((String host) -> bytesOnHost.getOrDefault(host, 0L))
        .greatestOf(bytesOnHost.keySet(), 3);
  }

  static long bytesOf(List<? extends Source> sources) {
    return sources.stream().mapToLong(Source::bytes).sum();
  }
}
