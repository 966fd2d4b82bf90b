package kith.table;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.mapreduce.JobOutput;
import kith.table.config.Table;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The malformed rows that were set aside, within each table's allowance. */
public final class Rejects implements Serializable {
  static final String NOTE = "rejects";

  private static final long serialVersionUID = 1;

  /** A table may be read by two jobs, so the same row may be reported twice. */
  private final LinkedHashSet<Reject> rows = new LinkedHashSet<>();

  private final HashMap<String, Integer> counts = new HashMap<>();

  /** A malformed row. It holds the place and not the text, which may be personal. */
  public record Reject(Table table, String file, String unit, long position, String problem)
      implements Serializable {}

  void add(Reject reject) {
    Table table = reject.table();
    if (rows.add(reject) && counts.merge(table.name(), 1, Integer::sum) > table.allowedBadRows()) {
      String setting = table.setting("allow_bad_rows");
      throw new InputException(
          Locations.show(new Path(reject.file()))
              + ", "
              + reject.unit()
              + " "
              + reject.position()
              + ": "
              + reject.problem()
              + (table.allowedBadRows() == 0
                  ? " (" + setting + " sets such rows aside)"
                  : " (more bad rows than the " + table.allowedBadRows() + " of " + setting + ")"));
    }
  }

  /** Adds what a job's tasks set aside. */
  public void addFrom(Configuration conf, JobOutput job) throws IOException {
    for (Rejects found : job.notes(conf, NOTE, Rejects.class)) {
      found.rows.forEach(this::add);
    }
  }

  public List<Reject> inOrder() {
    return ImmutableList.sortedCopyOf(
        Comparator.comparing(Reject::file)
            .thenComparingLong(Reject::position)
            .thenComparing(Reject::problem),
        rows);
  }
}
