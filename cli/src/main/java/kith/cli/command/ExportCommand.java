package kith.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import kith.cli.folder.Destination;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stage;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.cli.session.TextTable;
import kith.core.InputException;
import kith.mapreduce.JobOutput;
import kith.mapreduce.block.Layout;
import kith.profile.query.EdgeExport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Writes a run's edges as a plain list, or as GraphML for Gephi.")
public final class ExportCommand implements KithCommand {
  private static final long HUGE_BYTES = 2L << 30;

  @Parameters(paramLabel = "DIR", description = "A run's folder.")
  private @Nullable Path folder;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "edges (source,target,weight; the default) or graphml.")
  private EdgeExport.Format format = EdgeExport.Format.EDGES;

  @Option(
      names = "--community",
      paramLabel = "ID",
      description = "Only this community. Default: the whole network.")
  private @Nullable Long community;

  @Option(names = "--to", required = true, paramLabel = "PATH")
  private @Nullable Path to;

  @Option(names = "--overwrite", description = "Replace that file.")
  private boolean overwrite;

  @Option(names = "--force", description = "Write it even if it is over 2 GB.")
  private boolean force;

  @Override
  public void run(Terminal terminal) throws IOException {
    Configuration conf = terminal.conf();
    Results results =
        new RunFolder(conf, requireNonNull(folder))
            .results(community == null ? Stage.LINK : Stage.PROFILE);
    Destination destination = new Destination(conf, requireNonNull(to), overwrite);
    long edges = community == null ? results.edges() : edgesOf(conf, results, community);
    String size =
        TextTable.format(edges)
            + " edges, about "
            + TextTable.format(1 + ((edges * format.bytesPerEdge) >> 20))
            + " MB";
    InputException.require(
        force || edges * format.bytesPerEdge <= HUGE_BYTES,
        "this would be huge: " + size + "; export one --community, or add --force");
    terminal.err().println("Exporting " + size + ".");
    EdgeExport job =
        new EdgeExport(
            results.network(),
            results.minProbability(),
            results.profiles() == null ? null : results.profileFiles(),
            Objects.requireNonNullElse(community, 0L),
            format);
    try (Session session = Session.reading(terminal)) {
      session.display().start("export");
      JobOutput output =
          session.guarded(
              () -> session.jobs().shuffle("listing edges", List.of(), new Layout(1, 1), job));
      Path made = new Path(output.folder(), EdgeExport.FILE);
      destination.create(
          (fs, draft) -> FileUtil.copy(made.getFileSystem(conf), made, fs, draft, true, conf));
    }
    terminal.out().println("Wrote " + destination + ".");
  }

  private static long edgesOf(Configuration conf, Results results, long community)
      throws IOException {
    long[] edges = {0};
    results
        .profileFiles()
        .readCommunities(
            conf, row -> edges[0] += row.getCommunity() == community ? row.getEdges() : 0);
    InputException.require(edges[0] > 0, "this run has no community " + community);
    return edges[0];
  }
}
