package kith.cli.session;

import kith.core.storage.Locations;
import org.apache.hadoop.fs.Path;

/** Rides on a failure, as a suppressed exception, to tell the user where the log is. */
public final class LogHint extends Exception {
  private static final long serialVersionUID = 1;

  LogHint(Path log) {
    super("The log is " + Locations.show(log), null, false, false);
  }
}
