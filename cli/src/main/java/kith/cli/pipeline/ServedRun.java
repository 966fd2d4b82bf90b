package kith.cli.pipeline;

import com.google.common.collect.Lists;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stage;
import kith.cli.session.Terminal;
import kith.link.keys.KeySearch;
import kith.report.explorer.Desk;
import kith.report.verdict.Verdicts;
import kith.table.Tables;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The run that the explorer shows. When a command replaces it, this opens the new one. */
public final class ServedRun implements Closeable {
  private final Terminal terminal;
  private final RunFolder folder;
  private final @Nullable Path verdicts;
  private @Nullable IndexedRun run;
  private @Nullable Desk desk;
  private @Nullable KeySearch keys;
  private String version = "";

  /** {@code verdicts} is null for the run's own choice. */
  public ServedRun(Terminal terminal, RunFolder folder, @Nullable Path verdicts) {
    this.terminal = terminal;
    this.folder = folder;
    this.verdicts = verdicts;
  }

  public Desk desk() throws IOException {
    Path summary = new Path(folder.root(), RunFolder.SUMMARY);
    FileSystem fs = summary.getFileSystem(terminal.conf());
    String now = fs.exists(summary) ? Tables.version(fs.getFileStatus(summary)) : "";
    if (desk == null || !now.equals(version)) {
      Results results = folder.results(Stage.PROFILE);
      close();
      run = new IndexedRun(terminal, results);
      desk = open(run, summary);
      version = now;
    }
    return desk;
  }

  private Desk open(IndexedRun opened, Path summary) throws IOException {
    Results results = opened.results;
    List<Path> read = Lists.newArrayList(Decisions.foldersOf(results.profiles()));
    Path own =
        verdicts != null
            ? Decisions.named(terminal.conf(), verdicts)
            : results.settings().get(ProfileStep.VERDICTS) instanceof String chosen
                ? new Path(chosen)
                : folder.verdicts();
    read.add(folder.verdicts());
    return new Desk(
        ClosingSummary.headline(folder, results, Map.of(), results.profileReport()),
        results.linkReport(),
        results.link().record().id(),
        opened.queries,
        () -> keys(opened),
        new Verdicts(terminal.conf(), own, read, summary));
  }

  private KeySearch keys(IndexedRun opened) throws IOException {
    if (keys == null) {
      keys =
          new KeySearch(
              terminal.conf(),
              opened.reader,
              opened.results.network(),
              Objects.requireNonNullElse(opened.results.link().record().config(), Map.of()));
    }
    return keys;
  }

  @Override
  public void close() throws IOException {
    desk = null;
    keys = null;
    if (run != null) {
      run.close();
    }
  }
}
