package kith.report;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.math.DoubleMath;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import kith.core.Figures;
import kith.link.counts.LinkReport;
import kith.link.counts.MatchReport;
import kith.link.match.compare.AgreementLevel;
import kith.profile.query.MatchReasons;

/** The part of {@code explain}'s answer that says why records are one person. */
public final class MatchLines {
  private static final ImmutableMap<String, AgreementLevel> LEVELS =
      Maps.uniqueIndex(AgreementLevel.ALL, AgreementLevel::label);

  private MatchLines() {}

  public static List<String> of(MatchReasons.Match match, LinkReport link) {
    MatchReport report = requireNonNull(link.matches().get(match.matching()));
    List<String> lines = new ArrayList<>();
    lines.add(
        "The matching '"
            + match.matching()
            + "' took them for one person"
            + (match.steps().size() > 1 ? ", through other records" : "")
            + ". Each bit doubles the odds:");
    for (MatchReasons.Step step : match.steps()) {
      lines.add(
          "  "
              + step.record()
              + " - "
              + step.other()
              + "  p = "
              + Figures.probability(step.probability()));
      int width = report.fields().stream().mapToInt(field -> field.name().length()).max().orElse(0);
      for (int number = 0; number < step.fields().size(); number++) {
        MatchReasons.Field field = step.fields().get(number);
        lines.add(
            String.format(
                Locale.ROOT,
                "      %s %+6.1f  %s%s",
                Strings.padEnd(report.fields().get(number).name(), width, ' '),
                field.bits(),
                requireNonNull(LEVELS.get(field.agreement())).words(),
                field.first().isEmpty() || field.second().isEmpty()
                    ? ""
                    : ": " + field.first() + " and " + field.second()));
      }
      if (step.probability() < 1) {
        double rest =
            DoubleMath.log2(step.probability() / (1 - step.probability()))
                - step.fields().stream().mapToDouble(MatchReasons.Field::bits).sum();
        lines.add(
            String.format(
                Locale.ROOT,
                "      %s %+6.1f  few pairs are one person, and relatives could agree too",
                " ".repeat(width),
                rest));
      }
    }
    return lines;
  }
}
