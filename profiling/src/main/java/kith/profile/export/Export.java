package kith.profile.export;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kith.core.network.Probability;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.core.storage.FileChecksum;
import kith.core.storage.Fragments;
import kith.core.storage.Locations;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Layout;
import kith.profile.query.HeldKey;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes the kept edges of a run, or those within one community or ring. Each task of these jobs
 * writes fragments, which are then joined:
 *
 * <ol>
 *   <li>{@link Selection} lists the members of the community or ring;
 *   <li>{@link NodesJob} writes the customers, with all that is known of them;
 *   <li>{@link OrdinaryEdgesJob} writes the edges that are stored;
 *   <li>{@link KeysJob} writes the keys, or the edges that big keys give.
 * </ol>
 *
 * @param profiles null if the run has not been profiled
 * @param community 0 for none, and so is {@code ring}
 * @param keysAsNodes whether customers are joined to their shared keys, in place of to each other
 */
public record Export(
    Network network,
    double minProbability,
    @Nullable Profiles profiles,
    long community,
    int ring,
    Format format,
    boolean keysAsNodes)
    implements Serializable {
  /** Each with the usual bytes of one edge. */
  public enum Format {
    EDGES(48),
    GRAPHML(120),
    NEO4J(56);

    public final int bytesPerEdge;

    Format(int bytesPerEdge) {
      this.bytesPerEdge = bytesPerEdge;
    }

    private List<String> files() {
      return this == NEO4J ? Neo4jSink.FILES : List.of(GraphSink.ONLY_FILE);
    }
  }

  /** Writes a file, or for Neo4j a folder, with about so many edges. */
  public void run(Jobs jobs, long edges, Path target) throws IOException {
    Configuration conf = jobs.conf();
    Path folder = jobs.newScratchFolder();
    Selection selection = Selection.of(jobs, this);
    List<JobOutput> writers = new ArrayList<>();
    if (format != Format.EDGES) {
      writers.add(NodesJob.run(jobs, this, selection));
    }
    Layout byKey = jobs.layoutFor(edges * format.bytesPerEdge);
    JobOutput ordinary = OrdinaryEdgesJob.run(jobs, this, selection, byKey);
    writers.add(ordinary);
    writers.add(
        jobs.shuffle(
            "listing keys",
            ordinary.spools(conf, KeysJob.INPUT),
            byKey,
            new KeysJob(this, byKey.reducers())));
    try (GraphSink head =
            open(file -> FileChecksum.create(conf, new Path(folder, file + "-head")));
        GraphSink tail =
            open(file -> FileChecksum.create(conf, new Path(folder, file + "-tail")))) {
      head.begin();
      tail.end();
    }
    FileSystem fs = folder.getFileSystem(conf);
    for (String file : format.files()) {
      List<FileStatus> fragments =
          Lists.newArrayList(fs.getFileStatus(new Path(folder, file + "-head")));
      for (JobOutput writer : writers) {
        fragments.addAll(writer.files(conf, file));
      }
      fragments.add(fs.getFileStatus(new Path(folder, file + "-tail")));
      Fragments.join(conf, fragments, new Path(folder, file));
      Locations.transfer(
          conf, new Path(folder, file), format == Format.NEO4J ? new Path(target, file) : target);
    }
  }

  GraphSink open(GraphSink.Files files) throws IOException {
    return switch (format) {
      case EDGES -> new EdgeListSink(new CsvOutput(files.create(GraphSink.ONLY_FILE)));
      case GRAPHML -> new GraphMlSink(files, new Columns(this).all);
      case NEO4J -> new Neo4jSink(files, new Columns(this).all);
    };
  }

  boolean keeps(double probability) {
    return Probability.kept(probability, minProbability);
  }

  String linkOf(HeldKey key) {
    return network.links().get(key.link());
  }

  List<String> linkNames(BitSet links) {
    return links.stream().mapToObj(network.links()::get).toList();
  }
}
