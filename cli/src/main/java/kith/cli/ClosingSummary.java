package kith.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.core.network.Communities;
import kith.profile.ProfileReport;

/** The few lines that end a run, in the form of the thesis's tables. */
public final class ClosingSummary {
  /** The thesis counts communities above DBSCAN's default of 15 points. */
  private static final int SIZEABLE = 15;

  private ClosingSummary() {}

  /** The headline numbers of a run, by their names. */
  public static Map<String, Object> figures(Results results) {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("customers", results.linkReport().customers());
    figures.put(
        "edges",
        results.memberships() == null
            ? results.linkReport().edges()
            : results.clusterReport().edges());
    if (results.memberships() != null) {
      Communities communities = results.communities();
      figures.put("communities", communities.count());
      figures.put(
          "communities with more than " + SIZEABLE + " nodes",
          communities.countLargerThan(SIZEABLE));
      figures.put("nodes in communities", communities.members());
      figures.put("max size", communities.largest());
      figures.put("min size", communities.smallest());
    }
    return figures;
  }

  static void print(PrintWriter out, Results results, RunFolder run) {
    TextTable table = new TextTable();
    if (results.memberships() != null) {
      table.row("", results.clusterReport().algorithm());
    }
    figures(results).forEach(table::row);
    out.println();
    table.print(out);
    out.println();
    SortedMap<String, Long> leftOut = results.linkReport().leftOutByReason();
    if (!leftOut.isEmpty()) {
      out.println(
          leftOut.entrySet().stream()
              .map(
                  entry ->
                      TextTable.format(entry.getValue()) + " " + entry.getKey().replace('_', ' '))
              .collect(joining(", ", "Rows left out: ", ".")));
    }
    results
        .linkReport()
        .links()
        .forEach(
            (name, link) -> {
              if (link.keys().discounted() + link.keys().dropped() > 0) {
                out.println(
                    "Link "
                        + name
                        + ": of "
                        + TextTable.format(link.keys().shared())
                        + " shared keys, "
                        + TextTable.format(link.keys().discounted())
                        + " discounted and "
                        + TextTable.format(link.keys().dropped())
                        + " dropped.");
              }
            });
    long sampled =
        results.profiles() == null ? 0 : results.profiles().report(ProfileReport.class).sampled();
    if (sampled > 0) {
      out.println(
          "Shortest paths were sampled in "
              + sampled
              + " of the communities; their `exact` is false. See --path-budget.");
    }
    out.println(
        results.profiles() != null
            ? "Results are in " + run + ": start with communities.csv."
            : "Next: kith "
                + (results.memberships() == null ? "cluster" : "profile")
                + ", with the same --output "
                + run);
  }
}
