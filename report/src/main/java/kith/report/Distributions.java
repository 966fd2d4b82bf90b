package kith.report;

import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.core.Figures;
import kith.core.stage.Communities;
import kith.profile.digest.ProfileReport;

/** The thesis's three distributions, each a count by the label of its bin. */
public record Distributions(
    Map<String, Long> sizes, Map<String, Long> normDegrees, Map<String, Long> centralizations) {
  public static Distributions of(Communities communities, ProfileReport profile) {
    Map<String, Long> sizes = new LinkedHashMap<>();
    for (long top = 2; top / 2 < communities.largest(); top *= 2) {
      sizes.put(
          top == 2 ? "2" : Figures.grouped(top / 2 + 1) + "-" + Figures.grouped(top),
          communities.countLargerThan((int) (top / 2))
              - communities.countLargerThan(Ints.saturatedCast(top)));
    }
    return new Distributions(
        sizes, byStart(profile.normDegrees()), byStart(profile.centralizations()));
  }

  private static Map<String, Long> byStart(List<Long> bins) {
    Map<String, Long> counts = new LinkedHashMap<>();
    bins.forEach(count ->
        counts.put(BigDecimal.valueOf(100L * counts.size() / bins.size(), 2) + "+", count));
    return counts;
  }
}
