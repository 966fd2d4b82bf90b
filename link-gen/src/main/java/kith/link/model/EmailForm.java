package kith.link.model;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import java.util.Locale;
import java.util.regex.Pattern;

/** E-mail addresses. */
public final class EmailForm implements KeyForm {
  private static final Pattern WELL_FORMED =
      Pattern.compile("[^@\\s,;]+@(?:[\\p{L}\\p{N}-]{1,63}\\.){1,10}\\p{L}[\\p{L}\\p{N}-]+");
  private static final CharMatcher FILLER = CharMatcher.anyOf("._-0123456789").precomputed();

  /** An office's address is real, but is as likely the agent's as the customer's. */
  private static final ImmutableSet<String> OFFICES =
      ImmutableSet.of(
          "info",
          "admin",
          "office",
          "contact",
          "sales",
          "support",
          "service",
          "agency",
          "agenzia",
          "ufficio",
          "segreteria",
          "amministrazione");

  private static final double OFFICE_WORTH = 0.5;

  /** Takes the address out of {@code Name <address>} and {@code mailto:address}. */
  @Override
  public String normalise(String text) {
    int open = text.lastIndexOf('<');
    String address =
        open >= 0 && text.endsWith(">") ? text.substring(open + 1, text.length() - 1) : text;
    return address.regionMatches(true, 0, "mailto:", 0, 7) ? address.substring(7) : address;
  }

  @Override
  public double worth(String key) {
    if (!WELL_FORMED.matcher(key).matches()) {
      return 0;
    }
    String lower = key.toLowerCase(Locale.ROOT);
    String mailbox = lower.substring(0, lower.indexOf('@'));
    String host = lower.substring(lower.indexOf('@') + 1, lower.indexOf('.', mailbox.length()));
    if (Placeholders.isWord(FILLER.removeFrom(mailbox))
        || Placeholders.isTyped(mailbox)
        || Placeholders.isWord(host)
        || lower.endsWith(".invalid")) {
      return 0;
    }
    return OFFICES.contains(mailbox) ? OFFICE_WORTH : 1;
  }
}
