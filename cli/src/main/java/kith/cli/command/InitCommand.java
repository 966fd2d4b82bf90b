package kith.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kith.cli.folder.Destination;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.core.storage.Locations;
import kith.table.Sample;
import kith.table.config.TextFormat;
import kith.tools.draft.ConfigDraft;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Drafts a commented config from what the tables hold, and how customers share it.")
public final class InitCommand implements KithCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A table: a file, or a folder of its parts.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--to",
      paramLabel = "CONFIG",
      description = "Write the draft here. Default: print it, with paths from this folder.")
  private @Nullable Path to;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "That of the text files, such as windows-1252. Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Override
  public void run(Terminal terminal) throws IOException {
    Configuration conf = terminal.conf();
    Destination destination = to == null ? null : new Destination(conf, to, false);
    Set<String> names = new HashSet<>();
    List<Sample> samples = new ArrayList<>();
    for (Path file : files) {
      String name = file.getName().replaceFirst("(?<=.)\\..*", "");
      samples.add(
          Sample.of(
              conf,
              Sample.tableAt(conf, names.add(name) ? name : name + "_" + samples.size(), file)
                  .with(TextFormat.encoded(encoding.name())),
              false));
    }
    Path folder =
        destination == null
            ? FileSystem.get(conf).getWorkingDirectory()
            : destination.path().getParent();
    ConfigDraft.Draft draft;
    try (Session session = Session.reading(terminal)) {
      session.display().start("init");
      draft =
          session.guarded(() ->
              ConfigDraft.of(
                  session.jobs(),
                  samples,
                  table -> Locations.relative(folder, new Path(table.path()))));
    }
    if (destination == null) {
      terminal.out().print(draft.yaml());
      return;
    }
    destination.create((fs, file) -> {
      try (OutputStream out = fs.create(file)) {
        out.write(draft.yaml().getBytes(UTF_8));
      }
    });
    terminal
        .out()
        .println(
            "Wrote "
                + destination
                + (draft.links() == 0
                    ? ", but found no link. It says what to add."
                    : ". Read it through, then: kith run " + destination + " --output DIR"));
  }
}
