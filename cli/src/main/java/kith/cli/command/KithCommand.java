package kith.cli.command;

import java.io.IOException;
import kith.cli.session.Terminal;

/** A command whose options picocli has filled in. */
public interface KithCommand {
  void run(Terminal terminal) throws IOException;
}
