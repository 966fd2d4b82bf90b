package kith.cluster.compat;

import java.io.Closeable;
import org.apache.hadoop.conf.Configuration;

/** The ZooKeeper that one Giraph job uses. Closing it removes the job's state. */
public interface Quorum extends Closeable {
  /** Tells a job the servers, and the node under which to keep its state. */
  void addTo(Configuration job);
}
