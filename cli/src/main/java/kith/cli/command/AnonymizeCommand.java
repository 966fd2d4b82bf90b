package kith.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import kith.cli.folder.Destination;
import kith.cli.options.LinkOptions;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.cli.session.TextTable;
import kith.core.InputException;
import kith.link.config.Config;
import kith.link.model.Matching;
import kith.tools.anonymize.Anonymizer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Writes tables and a config that give the same network without the personal data.")
public final class AnonymizeCommand implements KithCommand {
  private static final int LEAST_KEY_BYTES = 16;

  @Mixin private LinkOptions input = new LinkOptions();

  @Option(
      names = "--key-file",
      required = true,
      paramLabel = "FILE",
      description = "A secret of 16 bytes or more. Whoever has it can test guesses.")
  private @Nullable Path keyFile;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "A new folder for the copy.")
  private @Nullable Path output;

  @Override
  public void run(Terminal terminal) throws IOException {
    Configuration conf = terminal.conf();
    Config config = input.read(conf);
    InputException.require(
        !config.selection().hasPeriod(),
        "the copy keeps every customer and their dates; give --from and --to when you run it");
    Anonymizer anonymizer =
        new Anonymizer(conf, config, Secrets.read(conf, requireNonNull(keyFile), LEAST_KEY_BYTES));
    Destination destination = new Destination(conf, requireNonNull(output), false);
    int[] malformed = {0};
    try (Session session = Session.reading(terminal)) {
      session.display().start("anonymize");
      destination.create((fs, draft) ->
          malformed[0] = session.guarded(() -> anonymizer.run(session.jobs(), draft)));
    }
    terminal
        .out()
        .println(
            "Wrote "
                + destination
                + "/"
                + Anonymizer.CONFIG_FILE
                + (malformed[0] == 0 ? "" : ", without " + malformed[0] + " malformed rows")
                + ". This is pseudonymisation: see docs/privacy.md for what can still be inferred.");
    for (Matching matching : config.matchings()) {
      terminal
          .out()
          .println(
              "Matching "
                  + TextTable.format(matching.name())
                  + " cannot be repeated on pseudonyms. The copy keeps who was matched, but not the fields, the model or the reasons.");
    }
  }
}
