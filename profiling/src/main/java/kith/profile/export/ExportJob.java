package kith.profile.export;

import java.io.IOException;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * Writes the kept edges of a run, or those within one community or ring.
 *
 * @param profiles null if the run has not been profiled
 * @param community 0 for none, and so is {@code ring}
 * @param keysAsNodes whether customers are joined to their shared keys, in place of to each other
 */
public record ExportJob(
    Network network,
    double minProbability,
    @Nullable Profiles profiles,
    long community,
    int ring,
    Format format,
    boolean keysAsNodes)
    implements Reduction {
  /** The file or folder that it leaves. */
  public static final String RESULT = "export";

  /** Each with the usual bytes of one edge. */
  public enum Format {
    EDGES(48),
    GRAPHML(120),
    NEO4J(56);

    public final int bytesPerEdge;

    Format(int bytesPerEdge) {
      this.bytesPerEdge = bytesPerEdge;
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    ExportedCustomers customers = new ExportedCustomers(task.conf(), this);
    try (GraphSink sink =
        switch (format) {
          case EDGES -> EdgeListSink.create(task, customers);
          case GRAPHML -> new GraphMlSink(task, customers);
          case NEO4J -> new Neo4jSink(task, customers);
        }) {
      for (int customer : customers.chosen.stream().toArray()) {
        sink.customer(customer);
      }
      Subgraph graph = new Subgraph(task.conf(), network, minProbability, customers.chosen);
      if (keysAsNodes) {
        graph.writeKeys(sink);
      } else {
        graph.writePairs(sink);
      }
    }
  }
}
