package kith.cli;

import java.io.IOException;

/** A command whose options picocli has filled in. */
public interface KithCommand {
  void run(Terminal terminal) throws IOException;
}
