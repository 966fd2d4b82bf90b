package kith.cli.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import kith.cli.folder.Results;
import kith.cli.folder.RunFolder;
import kith.cli.options.LinkOptions;
import kith.cli.session.TextTable;
import kith.cluster.ClusterReport;
import kith.core.measure.Measure;
import kith.core.stage.Communities;
import kith.link.counts.LeftOut;
import kith.link.counts.LinkReport;
import kith.link.counts.MatchReport;
import kith.profile.digest.ProfileReport;
import kith.report.Headline;

/** The few lines that end a run, in the form of the thesis's tables. */
public final class ClosingSummary {
  /** The thesis counts communities above DBSCAN's default of 15 points. */
  private static final int SIZEABLE = 15;

  private static final int FILLERS_SHOWN = 3;

  private static final ImmutableMap<String, String> CHANGES =
      ImmutableMap.of(
          "growth",
          "grew",
          "shrinkage",
          "shrank",
          "join",
          "joined",
          "leave",
          "left",
          "case",
          "new known cases");

  private ClosingSummary() {}

  /** The headline numbers of a run, by their names. */
  public static Map<String, Object> figures(Results results) {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("customers", results.linkReport().customers());
    figures.put("edges", results.edges());
    if (results.memberships() != null) {
      Communities communities = results.communities();
      figures.put("communities", communities.count());
      figures.put(
          "communities with more than " + SIZEABLE + " nodes",
          communities.countLargerThan(SIZEABLE));
      figures.put("nodes in communities", results.members());
      if (communities.memberships() > results.members()) {
        figures.put("memberships", communities.memberships());
      }
      figures.put("max size", communities.largest());
      figures.put("min size", communities.smallest());
    }
    return figures;
  }

  /**
   * What every page says of a run. {@code more} are the settings of a stage that is not yet among
   * the results.
   */
  public static Headline headline(
      RunFolder run, Results results, Map<String, Object> more, ProfileReport profile) {
    Map<String, Object> settings = results.settings();
    settings.putAll(more);
    ClusterReport cluster = results.clusterReport();
    return new Headline(
        run.root().getName(),
        figures(results),
        settings,
        cluster.algorithm(),
        cluster.reason(),
        results.communities().count() == 0 ? whyNone(results) : null,
        results.network().links(),
        Lists.transform(results.network().measures(), Measure::name),
        results.network().flagged() >= 0
            || (profile.review() != null && profile.review().verdicts() > 0),
        results.members(),
        profile);
  }

  /** Counts by reason, such as "17 no person code, 3 unknown customer". */
  public static String list(Map<String, Long> leftOut) {
    return leftOut.entrySet().stream()
        .map(entry -> TextTable.format(entry.getValue()) + " " + entry.getKey().replace('_', ' '))
        .collect(joining(", "));
  }

  public static String missingWords(LinkReport report) {
    return report.missingWords().entrySet().stream()
        .map(entry ->
            TextTable.format(entry.getValue()) + " '" + TextTable.format(entry.getKey()) + "'")
        .collect(joining(", ", "Cells read as missing: ", "."));
  }

  public static String matching(String name, MatchReport match) {
    return String.format(
            Locale.ROOT,
            "Matching '%s': repeated persons %,d, their records %,d, pairs compared %,d.",
            TextTable.format(name),
            match.persons(),
            match.matchedRecords(),
            match.comparedPairs())
        + (match.crowdedBlocks() == 0
            ? ""
            : String.format(
                Locale.ROOT,
                " Crowded blocks, compared in part: %,d, of up to %,d records.",
                match.crowdedBlocks(),
                match.largestBlock()))
        + match.fields().stream()
            .filter(field -> !field.fillers().isEmpty())
            .map(field ->
                " In "
                    + TextTable.format(
                        field.name()
                            + ", too common to be true and taken for missing: "
                            + String.join(", ", Iterables.limit(field.fillers(), FILLERS_SHOWN)))
                    + (field.fillers().size() > FILLERS_SHOWN ? " and more." : "."))
            .collect(joining());
  }

  private static String whyNone(Results results) {
    if (results.edges() == 0) {
      return "No edge was kept: check the links, and try a lower --min-probability.";
    }
    // A run of format 1 stores no advice.
    return Objects.requireNonNullElse(results.clusterReport().advice(), "Try another --algorithm.");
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
    if (results.memberships() != null && results.clusterReport().reason() != null) {
      out.println(
          "Chose "
              + results.clusterReport().algorithm()
              + ": "
              + results.clusterReport().reason()
              + ".");
    }
    if (results.memberships() != null && results.communities().count() == 0) {
      out.println("No community was found. " + whyNone(results));
    }
    SortedMap<String, Long> leftOut = results.linkReport().leftOutByReason();
    if (!leftOut.isEmpty()) {
      out.println("Rows left out: " + list(leftOut) + ".");
    }
    if (!results.linkReport().missingWords().isEmpty()) {
      out.println(missingWords(results.linkReport()));
    }
    results.linkReport().matches().forEach((name, match) -> out.println(matching(name, match)));
    Object scale = results.settings().get(LinkOptions.WEIGHT_SCALE);
    if (scale != null) {
      out.println(
          "The weights are counts, and were divided by "
              + TextTable.format(scale)
              + " to lie from 0 to 1.");
    }
    results
        .linkReport()
        .links()
        .forEach((name, link) -> {
          if (link.rows().rows() > 0
              && link.rows().rows()
                  == link.rows().leftOut().getOrDefault(LeftOut.FILTERED.label(), 0L)) {
            out.println(
                "Link " + name + ": no row meets its 'where'; check how the values are spelt.");
          }
          if (link.unmetIgnores() > 0) {
            out.println(
                "Link "
                    + name
                    + ": no row has "
                    + TextTable.format(link.unmetIgnores())
                    + " of the keys on its ignore list, such as "
                    + TextTable.format(requireNonNull(link.firstUnmet()))
                    + ".");
          }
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
    long sampled = results.profiles() == null ? 0 : results.profileReport().sampled();
    Map<String, Long> changes =
        results.profiles() == null ? null : results.profileReport().changes();
    if (changes != null) {
      out.println(
          changes.entrySet().stream()
              .map(entry ->
                  CHANGES.getOrDefault(entry.getKey(), entry.getKey() + "s")
                      + " "
                      + TextTable.format(entry.getValue()))
              .collect(joining(", ", "Since the previous run: ", ".")));
    }
    if (changes != null
        && changes.values().stream().anyMatch(count -> count > 0)
        && !results.clusterReport().continued()) {
      out.println(
          "The clustering did not start from that run's communities, so some changes may be its own.");
    }
    ProfileReport.Review review =
        results.profiles() == null ? null : results.profileReport().review();
    if (review != null && review.verdicts() > 0) {
      out.println(
          "Verdicts from the explorer: "
              + TextTable.format(review.verdicts())
              + (review.unmatched() == 0
                  ? "."
                  : ", of which "
                      + TextTable.format(review.unmatched())
                      + " on somebody who is no customer of this run."));
    }
    if (results.profiles() != null) {
      RingLines.print(out, results.profileReport());
    }
    if (sampled > 0) {
      out.println(
          "Shortest paths were sampled in "
              + sampled
              + " of the communities; their `exact` is false. See --path-budget.");
    }
    out.println(
        results.profiles() != null
            ? "Results are in " + run + ": open report.html, or explore them with `kith serve`."
            : "Next: kith "
                + (results.memberships() == null ? "cluster" : "profile")
                + ", with the same --output "
                + run);
  }
}
