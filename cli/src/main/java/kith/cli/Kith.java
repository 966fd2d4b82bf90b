package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import kith.cli.command.AnonymizeCommand;
import kith.cli.command.CompareCommand;
import kith.cli.command.EvaluateCommand;
import kith.cli.command.ExplainCommand;
import kith.cli.command.ExportCommand;
import kith.cli.command.GeocodeCommand;
import kith.cli.command.InitCommand;
import kith.cli.command.InspectCommand;
import kith.cli.command.KithCommand;
import kith.cli.command.OptimizeCommand;
import kith.cli.command.ServeCommand;
import kith.cli.command.StageCommand;
import kith.cli.folder.Access;
import kith.cli.options.GenericOptions;
import kith.cli.session.LogHint;
import kith.cli.session.RunLog;
import kith.cli.session.Terminal;
import kith.cli.session.TokenOwner;
import kith.cli.session.Version;
import kith.core.InputException;
import kith.core.Work;
import kith.core.config.Suggestions;
import kith.core.storage.Locations;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.compat.WithoutDefaults;
import kith.mapreduce.submit.JavaRuntime;
import kith.mapreduce.task.Failures;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point, for {@code scripts/kith} and {@code hadoop jar}. */
@Command(
    name = "kith",
    description = "Finds the communities hidden in a customer database.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Version.class,
    sortOptions = false,
    sortSynopsis = false,
    abbreviateSynopsis = true,
    usageHelpAutoWidth = true,
    footer = {
      "",
      "Hadoop's generic options (-D name=value, -conf FILE, -fs, -jt) work anywhere on the line.",
      "Exit status: 0 done, 2 wrong usage, config or input, 1 anything else."
    })
public final class Kith {
  public static final int WRONG_INPUT = 2;
  public static final int FAILED = 1;

  private static final ImmutableMap<String, Class<? extends KithCommand>> COMMANDS =
      ImmutableMap.<String, Class<? extends KithCommand>>builder()
          .put("run", StageCommand.Run.class)
          .put("link", StageCommand.LinkOnly.class)
          .put("cluster", StageCommand.ClusterOnly.class)
          .put("profile", StageCommand.ProfileOnly.class)
          .put("init", InitCommand.class)
          .put("inspect", InspectCommand.class)
          .put("serve", ServeCommand.class)
          .put("explain", ExplainCommand.class)
          .put("evaluate", EvaluateCommand.class)
          .put("compare", CompareCommand.class)
          .put("export", ExportCommand.class)
          .put("anonymize", AnonymizeCommand.class)
          .put("geocode", GeocodeCommand.class)
          .put("optimize", OptimizeCommand.class)
          .buildOrThrow();

  @CommandLine.Option(
      names = "--share-with",
      paramLabel = "GROUP",
      scope = CommandLine.ScopeType.INHERIT,
      description = "Let this group read the results. Default: only you can.")
  private @Nullable String group;

  @CommandLine.Option(
      names = JavaRuntime.OPTION,
      paramLabel = "ARCHIVE",
      scope = CommandLine.ScopeType.INHERIT,
      description =
          "On a cluster whose nodes lack Java 17: a runtime on HDFS, from scripts/runtime.")
  private @Nullable String runtime;

  private Kith() {}

  public static void main(String[] args) {
    RunLog.silenceConsole();
    PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true);
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    // Giraph leaves threads behind, so returning would not end the JVM.
    System.exit(execute(new Configuration(), out, err, args));
  }

  /** Runs a command, reports any failure in one message, and returns the exit status. */
  public static int execute(
      Configuration hadoop, PrintWriter out, PrintWriter err, String... args) {
    try {
      return call(hadoop, out, err, args);
    } catch (Exception | Error e) {
      err.println("kith: " + Failures.describe(e));
      Arrays.stream(e.getSuppressed())
          .filter(LogHint.class::isInstance)
          .forEach(hint -> err.println(hint.getMessage()));
      return Failures.isInputFault(e) ? WRONG_INPUT : FAILED;
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Runs a command, and throws if it fails. */
  static int call(Configuration hadoop, PrintWriter out, PrintWriter err, String... args)
      throws IOException {
    Embedded.useQuickLocalFiles(hadoop);
    requireSpellable(args);
    Access.keepPrivate(hadoop); // Before any file system is opened, and again over a -conf file.
    String[] own = GenericOptions.apply(hadoop, args);
    Access.keepPrivate(hadoop);
    if (own.length > 0 && !own[0].startsWith("-") && !COMMANDS.containsKey(own[0])) {
      throw new InputException(
          "unknown command '" + own[0] + "'" + Suggestions.among(own[0], COMMANDS.keySet()));
    }
    CommandLine line = parser(own).setOut(out).setErr(err);
    CommandLine.ParseResult parsed;
    try {
      parsed = line.parseArgs(own);
    } catch (CommandLine.ParameterException e) {
      throw usageFault(e);
    }
    if (CommandLine.printHelpIfRequested(parsed)) {
      return 0;
    }
    if (!parsed.hasSubcommand()) {
      line.usage(err);
      return WRONG_INPUT;
    }
    String group = line.<Kith>getCommand().group;
    if (group != null) {
      hadoop.set(Access.GROUP, group);
    }
    String runtime = line.<Kith>getCommand().runtime;
    if (runtime != null) {
      hadoop.set(JavaRuntime.ARCHIVE, runtime);
    }
    KithCommand command = (KithCommand) parsed.subcommand().commandSpec().userObject();
    Work<Integer> work =
        () -> {
          command.run(new Terminal(hadoop, out, err));
          return 0;
        };
    return WithoutDefaults.run(hadoop, () -> TokenOwner.actAs(work));
  }

  /** Under a locale such as C, the JVM has already lost every letter beyond ASCII. */
  private static void requireSpellable(String[] args) {
    for (String arg : Lists.asList(System.getProperty("user.dir"), args)) {
      InputException.require(arg.indexOf('\uFFFD') < 0, Locations.unspellable(arg));
    }
  }

  private static CommandLine parser(String[] args) {
    CommandLine line = new CommandLine(new Kith());
    // Each command costs start-up time to describe, so only help and typing errors get them all.
    boolean known = args.length > 0 && COMMANDS.containsKey(args[0]);
    COMMANDS.forEach((name, type) -> {
      if (!known || name.equals(args[0])) {
        line.addSubcommand(name, type);
      }
    });
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .registerConverter(Path.class, Locations::parse)
        .registerConverter(LocalDate.class, Kith::day);
  }

  private static LocalDate day(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeException e) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not a day such as 2016-01-31");
    }
  }

  private static InputException usageFault(CommandLine.ParameterException e) {
    String hint =
        e instanceof CommandLine.UnmatchedArgumentException unknown
                && !unknown.getSuggestions().isEmpty()
            ? "; did you mean " + String.join(" or ", unknown.getSuggestions()) + "?"
            : "; see `" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`";
    return new InputException(e.getMessage() + hint);
  }
}
