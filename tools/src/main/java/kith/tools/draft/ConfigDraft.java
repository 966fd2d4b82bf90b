package kith.tools.draft;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kith.mapreduce.Jobs;
import kith.table.Sample;
import kith.table.config.Table;

/**
 * Drafts a commented config. The first rows of each table say what its columns hold, and one job
 * over the whole tables says how widely their values are shared.
 */
public final class ConfigDraft {
  private ConfigDraft() {}

  /** A config, and the number of its links. */
  public record Draft(String yaml, int links) {}

  /** {@code shown} gives each table's path as the config is to have it. */
  public static Draft of(
      Jobs jobs, List<Sample> samples, java.util.function.Function<Table, String> shown)
      throws IOException {
    Relations relations =
        new Relations(samples.stream().map(SampledTable::new).collect(toImmutableList()));
    CustomerDraft customers = new CustomerDraft(relations);
    LinkDraft proposed = new LinkDraft(relations, customers);
    SharingJob.Outcome counted =
        SharingJob.run(
            jobs,
            Stream.concat(proposed.candidates().stream(), customers.candidate().stream()).toList());
    Entries links = proposed.choose(counted.sharing());
    Entries measures = MeasureDraft.of(relations);

    List<String> lines =
        Lists.newArrayList(
            "# A draft by `kith init`. Each comment gives the reason for the line below it.",
            "tables:");
    relations.tables.forEach(table ->
        lines.addAll(
            describe(table, shown.apply(table.table), counted.badRows().count(table.name.text()))));
    lines.addAll(customers.lines(counted.sharing()));
    lines.add("links:");
    lines.addAll(links.lines());
    if (links.active() == 0) {
      lines.add("  # " + adviceWithoutLinks(relations));
      lines.add("  # NAME: {table: TABLE, customer: COLUMN, key: COLUMN}");
    }
    if (!measures.lines().isEmpty()) {
      lines.add(measures.active() > 0 ? "measures:" : "# measures:");
      lines.addAll(measures.lines());
    }
    if (links.active() > 0) {
      lines.addAll(
          List.of("# Search for small sets whom these links tie together strangely.", "rings: {}"));
    }
    return new Draft(String.join("\n", lines) + "\n", links.active());
  }

  private static List<String> describe(SampledTable table, String path, int badRows) {
    List<String> lines = new ArrayList<>();
    StringBuilder settings = new StringBuilder();
    if (!table.table.text().columns().isEmpty()) {
      lines.add("  # It has no header: name its columns.");
      settings.append(", columns: ").append(table.table.text().columns());
    }
    if (!table.table.text().encoding().equals(UTF_8.name())) {
      settings.append(", encoding: ").append(table.table.text().encoding());
    }
    if (badRows > 0) {
      lines.add(
          "  # Some rows are malformed. A run sets them aside, and lists them in rejects.csv.");
      settings.append(", allow_bad_rows: ").append(badRows);
    }
    String quoted = ColumnName.quoted(path);
    lines.add(
        "  "
            + table.name
            + ": "
            + (settings.isEmpty() ? quoted : "{path: " + quoted + settings + "}"));
    return lines;
  }

  private static String adviceWithoutLinks(Relations relations) {
    return relations.id == null
        ? "No column names a customer. Add a table with a customer id on each row, or name one here:"
        : "No column ties two customers. Add a table of their phones, e-mails, accounts, devices or addresses, or name a key here:";
  }
}
