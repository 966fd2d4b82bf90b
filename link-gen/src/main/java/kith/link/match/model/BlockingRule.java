package kith.link.match.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import java.io.Serializable;
import java.util.List;

/**
 * Records that agree in all these parts, one or two, are in one <em>block</em> and are compared.
 */
public record BlockingRule(List<Part> parts) implements Serializable {
  /** Which piece of a value counts. A typing error leaves either its start or its end as it was. */
  public enum Cut {
    WHOLE,
    START,
    END,
    WORD;

    @JsonValue
    public String label() {
      return Ascii.toLowerCase(name());
    }
  }

  /** {@code length} is that of a start or an end. */
  public record Part(int field, Cut cut, int length) implements Serializable {}

  public static BlockingRule of(Part... parts) {
    return new BlockingRule(List.of(parts));
  }

  /** For people, such as "surname + start of postcode". */
  public String describe(List<String> fields) {
    return parts.stream()
        .map(part ->
            (part.cut == Cut.WHOLE ? "" : part.cut.label() + " of ") + fields.get(part.field))
        .collect(joining(" + "));
  }
}
