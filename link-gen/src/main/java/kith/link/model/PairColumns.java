package kith.link.model;

import java.io.Serializable;
import kith.table.config.Table;
import kith.table.value.Column;
import org.jspecify.annotations.Nullable;

/** Where a link's pairs are listed. Their weights are divided by {@code maxWeight}. */
public record PairColumns(
    Table table,
    RowFilter where,
    String source,
    String target,
    @Nullable String weight,
    long maxWeight)
    implements Serializable {
  /** The weight of the row being read, from 0 to 1; 0 if it is missing. */
  public double weightOf(@Nullable Column weights) {
    return weights == null
        ? 1
        : weights.lacksNumber() ? 0 : weights.number(0, maxWeight) / maxWeight;
  }
}
