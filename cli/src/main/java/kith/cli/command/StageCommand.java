package kith.cli.command;

import java.io.IOException;
import kith.cli.folder.Stage;
import kith.cli.options.RunOptions;
import kith.cli.pipeline.Pipeline;
import kith.cli.session.Terminal;
import kith.core.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The four commands that compute stages. They take the same arguments. */
public abstract class StageCommand implements KithCommand {

  @Mixin RunOptions options = new RunOptions();

  private final Stage first;
  private final Stage last;

  StageCommand(Stage first, Stage last) {
    this.first = first;
    this.last = last;
  }

  @Override
  public void run(Terminal terminal) throws IOException {
    options.check(last);
    try {
      new Pipeline(terminal, options, first, last).run();
    } catch (InputException e) {
      throw options.input.withAdvice(e);
    }
  }

  @Command(description = "Links, clusters and profiles: tables in, communities out.")
  public static final class Run extends StageCommand {
    Run() {
      super(Stage.LINK, Stage.PROFILE);
    }
  }

  @Command(description = "Builds the weighted network from the tables.")
  public static final class LinkOnly extends StageCommand {
    LinkOnly() {
      super(Stage.LINK, Stage.LINK);
    }
  }

  @Command(description = "Finds the communities in a run's network.")
  public static final class ClusterOnly extends StageCommand {
    ClusterOnly() {
      super(Stage.CLUSTER, Stage.CLUSTER);
    }
  }

  @Command(description = "Measures a run's communities and writes the CSV files.")
  public static final class ProfileOnly extends StageCommand {
    ProfileOnly() {
      super(Stage.PROFILE, Stage.PROFILE);
    }
  }
}
