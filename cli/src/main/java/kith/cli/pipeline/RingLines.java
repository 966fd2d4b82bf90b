package kith.cli.pipeline;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import kith.cli.session.TextTable;
import kith.profile.digest.ProfileReport;
import kith.profile.leads.LeadReport;
import kith.profile.rings.RingReport;

/** The part of the closing summary that names the top rings and leads. */
final class RingLines {
  private static final int LEADS_NAMED = 5;
  private static final int ROWS_NAMED = 10;

  private RingLines() {}

  static void print(PrintWriter out, ProfileReport profile) {
    RingReport rings = profile.rings();
    LeadReport leads = profile.leads();
    if (rings == null || leads == null) {
      return;
    }
    out.println();
    out.printf(
        Locale.ROOT,
        "Rings: %,d strong, and %,d weak, which innocent sharing could give too (rings.csv).%n",
        rings.strong(),
        rings.rings() - rings.strong());
    for (RingReport.Named ring : rings.first()) {
      out.printf(
          Locale.ROOT,
          "  %d. %s %.2f. %s%n",
          ring.id(),
          ring.isNew() ? "New, with a score of" : "Score",
          ring.score(),
          TextTable.format(ring.reasons()));
    }
    String first =
        leads.first().stream()
            .limit(LEADS_NAMED)
            .map(lead -> TextTable.format(lead.customer()))
            .collect(joining(", "));
    out.printf(
        Locale.ROOT,
        "Leads: %,d with a score of 0.5 or more, of %,d (leads.csv).%s%n",
        leads.likely(),
        leads.leads(),
        first.isEmpty() ? "" : " The first: " + first + ".");
    if (rings.newAndStrong() != null && leads.newAndLikely() != null) {
      out.printf(
          Locale.ROOT,
          "New since the previous run: %,d of the strong rings, and %,d of those leads.%n",
          rings.newAndStrong(),
          leads.newAndLikely());
    }
    List<Long> unmatched = rings.unmatchedCleared();
    if (!unmatched.isEmpty()) {
      out.println(
          "These rows of the cleared file match no customer or tie: "
              + unmatched.stream().limit(ROWS_NAMED).map(String::valueOf).collect(joining(", "))
              + (unmatched.size() > ROWS_NAMED ? ", and more in summary.json." : "."));
    }
    out.println();
  }
}
