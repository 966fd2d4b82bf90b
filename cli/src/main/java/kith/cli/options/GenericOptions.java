package kith.cli.options;

import com.google.common.collect.ImmutableSet;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import kith.core.InputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.GenericOptionsParser;

/** Takes Hadoop's generic options from anywhere on the line; its own parser wants them first. */
public final class GenericOptions {
  private static final ImmutableSet<String> WITH_VALUE =
      ImmutableSet.of(
          "-D", "-conf", "-fs", "-jt", "-files", "-libjars", "-archives", "-tokenCacheFile");

  private GenericOptions() {}

  /** Applies them to {@code conf} and returns the other arguments. */
  public static String[] apply(Configuration conf, String[] args) throws IOException {
    List<String> generic = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (Iterator<String> rest = List.of(args).iterator(); rest.hasNext(); ) {
      String arg = rest.next();
      if (WITH_VALUE.contains(arg) || arg.startsWith("-D")) {
        if (WITH_VALUE.contains(arg) && !rest.hasNext()) {
          throw new InputException(arg + " needs a value");
        }
        String option = arg.startsWith("-D") ? "-D" : arg;
        String value = WITH_VALUE.contains(arg) ? rest.next() : arg.substring(2);
        if (option.equals("-D") && !value.contains("=")) {
          throw new InputException("-D needs name=value, not '" + value + "'");
        }
        if (option.equals("-conf") && !new File(value).isFile()) {
          throw new InputException("-conf: no such file: " + value);
        }
        Collections.addAll(generic, option, value);
      } else {
        others.add(arg);
      }
    }
    if (!generic.isEmpty()) {
      try {
        new GenericOptionsParser(conf, generic.toArray(String[]::new));
      } catch (FileNotFoundException e) {
        throw new InputException(String.valueOf(e.getMessage()));
      }
    }
    return others.toArray(String[]::new);
  }
}
