package kith.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import kith.cli.folder.RunFolder;
import kith.cli.pipeline.ServedRun;
import kith.cli.session.Terminal;
import kith.core.InputException;
import kith.report.explorer.ExplorerServer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Opens a finished run in an explorer for this machine's browser. It runs until it is stopped.")
public final class ServeCommand implements KithCommand {
  @Parameters(paramLabel = "DIR", description = "A run's folder.")
  private @Nullable Path folder;

  @Option(names = "--port", paramLabel = "N", description = "Default: any free one.")
  private int port;

  @Option(
      names = "--verdicts",
      paramLabel = "FOLDER",
      description = "Where to add verdicts. Default: the run's --verdicts, or else DIR/verdicts.")
  private @Nullable Path verdicts;

  @Override
  public void run(Terminal terminal) throws IOException {
    InputException.require(port >= 0 && port <= 65_535, "--port must be from 0 to 65535");
    try (ServedRun run =
        new ServedRun(terminal, new RunFolder(terminal.conf(), requireNonNull(folder)), verdicts)) {
      run.desk().prepare();
      try (ExplorerServer server = new ExplorerServer(port, run::desk)) {
        terminal
            .err()
            .println("Open this address in a browser on this machine. Ctrl-C stops the explorer.");
        terminal.out().println(server.address());
        new CountDownLatch(1).await();
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
