package kith.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import kith.cli.folder.Destination;
import kith.cli.session.ProgressDisplay;
import kith.cli.session.Terminal;
import kith.cli.session.TextTable;
import kith.core.InputException;
import kith.core.storage.CsvOutput;
import kith.table.Sample;
import kith.table.config.TextFormat;
import kith.tools.geocode.GeocodeCache;
import kith.tools.geocode.Geocoder;
import kith.tools.geocode.GeocodingClient;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Copies a table and adds coordinates from the Google Geocoding API. It sends the addresses there.")
public final class GeocodeCommand implements KithCommand {
  @Parameters(paramLabel = "TABLE", description = "A file, or a folder of its parts.")
  private @Nullable Path table;

  @Option(
      names = "--address",
      required = true,
      split = ",",
      paramLabel = "COLUMN",
      description = "The columns that make up the address, in order.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--key-file",
      required = true,
      paramLabel = "FILE",
      description = "Holds the API key.")
  private @Nullable Path keyFile;

  @Option(names = "--to", required = true, paramLabel = "FILE")
  private @Nullable Path to;

  @Option(names = "--overwrite", description = "Replace that file.")
  private boolean overwrite;

  @Option(
      names = "--cache",
      paramLabel = "FILE",
      description =
          "A local file of the answers so far. Default: kith-geocode.cache in this folder.")
  private File cacheFile = new File("kith-geocode.cache");

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "The most requests a second, over all threads. Default: 40.")
  private double rate = 40;

  @Option(names = "--threads", paramLabel = "N", description = "Default: 16.")
  private int threads = 16;

  @Option(names = "--encoding", paramLabel = "NAME", description = "The table's. Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Option(
      names = "--endpoint",
      paramLabel = "URL",
      description = "A service with the same interface. Default: Google's.")
  private URI endpoint = URI.create(GeocodingClient.GOOGLE);

  @Override
  public void run(Terminal terminal) throws IOException {
    InputException.require(
        rate >= 0.001 && threads >= 1 && threads <= 1000,
        "--rate must be above 0, and --threads from 1 to 1000");
    Configuration conf = terminal.conf();
    GeocodingClient client =
        new GeocodingClient(
            endpoint,
            new String(Secrets.read(conf, requireNonNull(keyFile), 1), UTF_8).strip(),
            rate);

    Geocoder geocoder =
        new Geocoder(
            conf,
            Sample.tableAt(conf, "addresses", requireNonNull(table))
                .with(TextFormat.encoded(encoding.name())),
            columns);
    Destination destination = new Destination(conf, requireNonNull(to), overwrite);
    long[] unlocated = {0};
    long asked;
    try (GeocodeCache cache = new GeocodeCache(cacheFile.toPath());
        ProgressDisplay display = new ProgressDisplay(terminal.err())) {
      display.start("geocode");
      asked = geocoder.fetch(client, cache, threads, display);
      destination.create((fs, draft) -> {
        try (CsvOutput csv = new CsvOutput(fs.create(draft))) {
          unlocated[0] = geocoder.write(cache, csv);
        }
      });
    }
    terminal
        .out()
        .println(
            "Wrote "
                + destination
                + ". Asked for "
                + TextTable.format(asked)
                + " new addresses; "
                + TextTable.format(unlocated[0])
                + " rows have no coordinates.");
  }
}
