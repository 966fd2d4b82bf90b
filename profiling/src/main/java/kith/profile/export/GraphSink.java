package kith.profile.export;

import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import kith.profile.query.HeldKey;

/** Writes a graph in one format. It gets all customers first. */
interface GraphSink extends Closeable {
  void customer(int customer) throws IOException;

  /** Comes before the key's holdings. */
  void key(int number, HeldKey key) throws IOException;

  void holding(int customer, int number, HeldKey key) throws IOException;

  /** {@code links} are the numbers of those that join the two. */
  void edge(int source, int target, double weight, BitSet links) throws IOException;
}
