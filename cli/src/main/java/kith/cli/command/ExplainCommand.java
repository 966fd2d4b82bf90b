package kith.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stage;
import kith.cli.pipeline.IndexedRun;
import kith.cli.session.Terminal;
import kith.cli.session.TextTable;
import kith.report.Explanation;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Says where a customer stands, or why two are connected.")
public final class ExplainCommand implements KithCommand {
  @Parameters(index = "0", paramLabel = "DIR", description = "A run's folder.")
  private @Nullable Path folder;

  @Parameters(
      index = "1",
      paramLabel = "CUSTOMER",
      description = "A customer, as members.csv or the report names it, or a record's id.")
  private String customer = "";

  @Parameters(index = "2", arity = "0..1", paramLabel = "OTHER")
  private @Nullable String other;

  @Option(
      names = "--record",
      description = "Take a name for a record's id, even if it is also somebody's person code.")
  private boolean byRecord;

  @Override
  public void run(Terminal terminal) throws IOException {
    try (IndexedRun run =
        new IndexedRun(
            terminal, new RunFolder(terminal.conf(), requireNonNull(folder)).results(Stage.LINK))) {
      Explanation.of(
              run.queries,
              run.results.linkReport(),
              run.results.minProbability(),
              customer,
              other,
              byRecord)
          .forEach(line -> terminal.out().println(TextTable.format(line)));
    }
  }
}
