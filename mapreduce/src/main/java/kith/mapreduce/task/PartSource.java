package kith.mapreduce.task;

import java.io.IOException;
import java.util.List;
import kith.core.stage.Network;
import org.apache.hadoop.conf.Configuration;

/** A source that reads one part of a stored network. */
public interface PartSource extends Source {
  Network network();

  int part();

  @Override
  default long bytes() {
    return network().bytes() / network().parts().count();
  }

  @Override
  default List<String> hosts(Configuration conf) throws IOException {
    return Source.hostsOf(conf, network().customersFile(part()), 0);
  }
}
