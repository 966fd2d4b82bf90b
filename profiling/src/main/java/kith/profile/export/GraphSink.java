package kith.profile.export;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import kith.core.collect.Bytes;
import kith.profile.query.HeldKey;
import org.jspecify.annotations.Nullable;

/** Writes a piece of a graph in one format. */
interface GraphSink extends Closeable {
  /** The name of the file, for a format that has one. */
  String ONLY_FILE = "graph";

  /** Creates this piece of one of the format's files. */
  interface Files {
    OutputStream create(String name) throws IOException;
  }

  /** A customer, by its number in the network and its id. */
  record Node(int number, Bytes id) {}

  /** Writes what comes before all nodes. */
  void begin() throws IOException;

  /**
   * There is a cell for each of the {@link Columns}, which is null or empty where there is no
   * value.
   */
  void customer(Node customer, @Nullable String[] cells) throws IOException;

  /** Comes before the key's holdings. */
  void key(long number, String link, HeldKey key) throws IOException;

  void holding(Node customer, long number, String link, HeldKey key) throws IOException;

  void edge(Node source, Node target, double weight, List<String> links) throws IOException;

  /** Writes what comes after all edges. */
  default void end() throws IOException {}
}
