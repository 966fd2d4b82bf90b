package kith.link.model;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Objects;
import kith.core.collect.Bytes;
import kith.table.value.Numbers;

/** The text of a key that has several parts, or that a person has written. */
public final class KeyText {
  /** Stands between the parts of a key. A bar within a part is doubled, so no two keys collide. */
  private static final String BETWEEN_PARTS = " | ";

  private KeyText() {}

  /** A key on an ignore list or in a search. Bars divide its parts. */
  public static Bytes listed(String line, KeyForm form, boolean hasParts) {
    if (!hasParts) {
      return Bytes.of(listedPart(line, form));
    }
    return join(
        Splitter.on('|')
            .trimResults()
            .splitToStream(line)
            .map(part -> listedPart(part, form))
            .toList());
  }

  private static String listedPart(String value, KeyForm form) {
    return Objects.requireNonNullElse(form.normaliseListed(value), Numbers.asWhole(value));
  }

  public static Bytes join(List<String> parts) {
    int count = parts.size();
    while (count > 1 && parts.get(count - 1).isEmpty()) {
      count--;
    }
    return Bytes.of(
        String.join(
            BETWEEN_PARTS,
            Lists.transform(parts.subList(0, count), part -> part.replace("|", "||"))));
  }
}
