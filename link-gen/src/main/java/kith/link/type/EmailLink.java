package kith.link.type;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import java.net.IDN;
import java.util.Locale;
import java.util.regex.Pattern;
import kith.link.model.HolderCurve;
import kith.link.model.KeyColumn;
import kith.link.model.KeyForm;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.SharedKeyLink;
import kith.table.Tables;
import kith.table.value.Folding;

/** Customers who give the same e-mail address, if it looks real. */
record EmailLink(String name, double probability, KeyColumn keys, HolderCurve curve)
    implements SharedKeyLink {
  private static final Pattern WELL_FORMED =
      Pattern.compile(
          "[^@\\s,;]+@(?:[\\p{L}\\p{M}\\p{N}-]{1,63}\\.){1,10}\\p{L}[\\p{L}\\p{M}\\p{N}-]+");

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

  static Link read(LinkSection link) {
    HolderCurve curve = link.curve(link.contactCurve());
    return new EmailLink(link.name(), link.probability(), link.keyColumn(), curve);
  }

  @Override
  public KeyForm form(Tables tables) {
    return EmailLink::normalise;
  }

  @Override
  public double worthOfForm(String key) {
    return worth(key);
  }

  /** The one spelling of all that reach the same mailbox. */
  static String normalise(String text) {
    String address = addressIn(text);
    int at = address.lastIndexOf('@');
    if (at < 0) {
      return address;
    }
    String mailbox = address.substring(0, at);
    String domain = unicodeDomain(address.substring(at + 1));
    if (!domain.equalsIgnoreCase("gmail.com") && !domain.equalsIgnoreCase("googlemail.com")) {
      return mailbox + "@" + domain;
    }
    // Gmail ignores dots and tags. Elsewhere they may tell two people apart.
    int tag = mailbox.indexOf('+');
    return (tag > 0 ? mailbox.substring(0, tag) : mailbox).replace(".", "") + "@gmail.com";
  }

  /**
   * Takes the address out of {@code Name <address>}, {@code mailto:address} and {@code address
   * note}.
   */
  private static String addressIn(String text) {
    int open = text.lastIndexOf('<');
    String address =
        open >= 0 && text.endsWith(">") ? text.substring(open + 1, text.length() - 1) : text;
    address = address.regionMatches(true, 0, "mailto:", 0, 7) ? address.substring(7) : address;
    // An address may be followed by a space, a comma, a semicolon or a bracket, and never holds
    // one.
    int end = address.length();
    for (int i = address.length() - 1; i >= 0; i--) {
      char c = address.charAt(i);
      end = c == ' ' || c == ',' || c == ';' || c == '(' ? i : end;
    }
    return end < address.length()
            && end > address.lastIndexOf('@')
            && WELL_FORMED.matcher(address).region(0, end).matches()
        ? address.substring(0, end)
        : address;
  }

  /** An international domain has two spellings, such as münchen.de and xn--mnchen-3ya.de. */
  private static String unicodeDomain(String domain) {
    if (!domain.contains("--") && Folding.isPrintableAscii(domain)) {
      return domain;
    }
    try {
      return IDN.toUnicode(IDN.toASCII(domain, IDN.ALLOW_UNASSIGNED), IDN.ALLOW_UNASSIGNED);
    } catch (IllegalArgumentException noDomain) {
      return domain;
    }
  }

  static double worth(String key) {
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
