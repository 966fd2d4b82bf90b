package kith.link.config;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where a measure's values are.
 *
 * @param number its place among the config's measures
 * @param column null to count the rows
 * @param counted whether only the number of its values matters, so that they need not be numbers
 */
public record MeasureColumn(int number, ValueRows rows, @Nullable String column, boolean counted)
    implements Serializable {}
