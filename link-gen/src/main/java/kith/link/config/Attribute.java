package kith.link.config;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import kith.table.config.Table;

/**
 * Something that customers may have in common without being linked by it.
 *
 * @param isSet whether a customer may have many values, as with products, or one, as with a town
 * @param binWidth numbers are put in bins of this width; 0 for none
 * @param binEdges or in bins that end before these, in rising order
 */
public record Attribute(
    String name,
    Table table,
    String customer,
    String value,
    boolean isSet,
    double binWidth,
    ImmutableList<Double> binEdges)
    implements Serializable {
  public boolean isBinned() {
    return binWidth > 0 || !binEdges.isEmpty();
  }

  /** The name of a number's bin, such as {@code 30..40}, which leaves out 40. */
  public String bin(double number) {
    if (binWidth > 0) {
      BigDecimal width = BigDecimal.valueOf(binWidth);
      BigDecimal start =
          BigDecimal.valueOf(number).divide(width, 0, RoundingMode.FLOOR).multiply(width);
      return plain(start) + ".." + plain(start.add(width));
    }
    int next = (int) binEdges.stream().filter(edge -> edge <= number).count();
    return (next == 0 ? "" : plain(BigDecimal.valueOf(binEdges.get(next - 1))))
        + ".."
        + (next == binEdges.size() ? "" : plain(BigDecimal.valueOf(binEdges.get(next))));
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
