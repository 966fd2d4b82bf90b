package kith.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Objects;
import kith.cli.folder.Destination;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stage;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.core.Figures;
import kith.core.InputException;
import kith.core.avro.RingProfile;
import kith.core.stage.Profiles;
import kith.profile.export.Export;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Writes a run's edges as a plain list, as GraphML for Gephi, or for Neo4j's importer.")
public final class ExportCommand implements KithCommand {
  private static final long HUGE_BYTES = 2L << 30;

  @Parameters(paramLabel = "DIR", description = "A run's folder.")
  private @Nullable Path folder;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "edges (source,target,weight,links; the default), graphml, or neo4j, which is a folder.")
  private Export.Format format = Export.Format.EDGES;

  @Option(
      names = "--community",
      paramLabel = "ID",
      description = "Only this community. Default: the whole network.")
  private @Nullable Long community;

  @Option(names = "--ring", paramLabel = "ID", description = "Only this ring.")
  private @Nullable Integer ring;

  @Option(
      names = "--keys",
      description =
          "Make each shared key a node, joined to its holders, in place of the edges between them.")
  private boolean keys;

  @Option(names = "--to", required = true, paramLabel = "PATH")
  private @Nullable Path to;

  @Option(names = "--overwrite", description = "Replace that file.")
  private boolean overwrite;

  @Option(names = "--force", description = "Write it even if it is over 2 GB.")
  private boolean force;

  @Override
  public void run(Terminal terminal) throws IOException {
    InputException.require(
        community == null || ring == null, "give --community or --ring, not both");
    Configuration conf = terminal.conf();
    Results results =
        new RunFolder(conf, requireNonNull(folder))
            .results(community == null && ring == null ? Stage.LINK : Stage.PROFILE);
    Destination destination = new Destination(conf, requireNonNull(to), overwrite);
    long edges = edges(conf, results);
    String size =
        (keys || ring != null ? "up to about " : "")
            + Figures.counted(edges, "edge")
            + ", about "
            + Figures.grouped(1 + ((edges * format.bytesPerEdge) >> 20))
            + " MB";
    InputException.require(
        force || edges * format.bytesPerEdge <= HUGE_BYTES,
        "this would be huge: "
            + size
            + "; export one --community, "
            + (keys ? "" : "make nodes of the --keys, ")
            + "or add --force");
    terminal.err().println("Exporting " + size + ".");
    if (ring != null && !keys) {
      terminal
          .err()
          .println(
              "A ring may rest on keys that were dropped, which give no edges; --keys includes them.");
    }
    Export export =
        new Export(
            results.network(),
            results.minProbability(),
            results.profiles() == null ? null : results.profileFiles(),
            Objects.requireNonNullElse(community, 0L),
            Objects.requireNonNullElse(ring, 0),
            format,
            keys);
    try (Session session = Session.reading(terminal)) {
      session.display().start("export");
      destination.create((fs, draft) ->
          session.guarded(() -> {
            export.run(session.jobs(), edges, draft);
            return draft;
          }));
    }
    terminal.out().println("Wrote " + destination + ".");
  }

  /**
   * With keys as nodes it is a rough bound, since a holding needs a row, and an edge gives a few.
   */
  private long edges(Configuration conf, Results results) throws IOException {
    long[] found = {results.edges(), results.linkReport().customers()};
    if (community != null) {
      long id = community;
      found[1] = 0;
      results
          .profileFiles()
          .readCommunities(
              conf,
              row -> {
                if (row.getCommunity() == id) {
                  found[0] = row.getEdges();
                  found[1] = row.getSize();
                }
              });
      InputException.require(found[1] > 0, "this run has no community " + community);
    } else if (ring != null) {
      int id = ring;
      found[1] = 0;
      results
          .profileFiles()
          .files()
          .readAll(
              conf,
              Profiles.RINGS,
              new RingProfile(),
              row -> found[1] += row.getRing() == id ? row.getMembers().size() : 0);
      InputException.require(found[1] > 0, "this run has no ring " + ring);
      found[0] = found[1] * (found[1] - 1) / 2;
    }
    long rows =
        results.linkReport().links().values().stream().mapToLong(link -> link.rows().rows()).sum();
    return keys
        ? Math.min(
            2 * found[0] * results.network().links().size(),
            rows + results.linkReport().ordinaryEdges())
        : found[0];
  }
}
