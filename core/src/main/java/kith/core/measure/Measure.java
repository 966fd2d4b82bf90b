package kith.core.measure;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import java.io.Serializable;
import java.util.List;

/**
 * A figure for each community and ring, such as its claims or its loss ratio.
 *
 * @param of for a ratio, the places of its two measures in the list of all
 */
public record Measure(String name, Kind kind, List<Integer> of) implements Serializable {
  /** What is taken of a column's values. */
  public enum Kind {
    SUM,
    MEAN,
    MIN,
    MAX,
    COUNT,
    RATIO;

    /** As a config writes it. */
    @JsonValue
    public String label() {
      return Ascii.toLowerCase(name());
    }
  }
}
