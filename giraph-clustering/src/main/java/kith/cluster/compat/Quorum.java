package kith.cluster.compat;

import java.io.Closeable;

/** The ZooKeeper that a run's Giraph jobs use. Closing it removes their state. */
public interface Quorum extends Closeable {
  /** As in {@code giraph.zkList}. */
  String servers();

  /** The node under which the jobs keep their state. */
  default String base() {
    return "";
  }
}
