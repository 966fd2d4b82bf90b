package kith.table.file;

import java.util.Collection;
import java.util.List;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.config.Suggestions;
import kith.core.storage.Locations;
import kith.table.config.Table;
import org.apache.hadoop.fs.Path;

/** Checks the columns that the config names against those that a file has. */
public final class Headers {
  private Headers() {}

  /** The wanted columns that are not among {@code names}, in any letter case. */
  public static List<String> lacking(Collection<String> wanted, Collection<String> names) {
    return wanted.stream()
        .filter(column -> names.stream().noneMatch(column::equalsIgnoreCase))
        .toList();
  }

  public static void require(
      Path file, Table table, Collection<String> wanted, Collection<String> names) {
    if (!lacking(wanted, names).isEmpty()) {
      throw missingColumn(file, table, wanted, names);
    }
  }

  public static InputException missingColumn(
      Path file, Table table, Collection<String> wanted, Collection<String> names) {
    List<String> missing = lacking(wanted, names);
    // Without a header, the supposed names are a row of personal data.
    List<String> shown = names.stream().limit(30).map(Masking::scrub).toList();
    return new InputException(
        Locations.show(file)
            + " has no column '"
            + missing.get(0)
            + "'"
            + Suggestions.among(missing.get(0), shown)
            + (missing.size() == wanted.size() && table.text().columns().isEmpty()
                ? ". If it has no header, list them in " + table.setting("columns")
                : ""));
  }
}
