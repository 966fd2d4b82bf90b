package kith.link.clean;

import java.net.IDN;
import java.util.regex.Pattern;
import kith.table.value.Folding;

/** The spellings of e-mail addresses. */
public final class Mailboxes {
  private static final Pattern WELL_FORMED =
      Pattern.compile(
          "[^@\\s,;]+@(?:[\\p{L}\\p{M}\\p{N}-]{1,63}\\.){1,10}\\p{L}[\\p{L}\\p{M}\\p{N}-]+");

  private Mailboxes() {}

  public static boolean isWellFormed(String address) {
    return WELL_FORMED.matcher(address).matches();
  }

  /** The one spelling of all that reach the same mailbox. */
  public static String normalise(String text) {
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
}
