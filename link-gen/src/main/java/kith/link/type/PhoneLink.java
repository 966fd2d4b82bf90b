package kith.link.type;

import com.google.common.base.Ascii;
import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.link.model.HolderCurve;
import kith.link.model.KeyColumn;
import kith.link.model.KeyForm;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.SharedKeyLink;
import kith.table.Tables;
import org.jspecify.annotations.Nullable;

/**
 * Customers who give the same phone number, if it looks real.
 *
 * @param region the country of numbers without a prefix
 */
record PhoneLink(String name, double probability, KeyColumn keys, HolderCurve curve, String region)
    implements SharedKeyLink {
  private static final PhoneNumberUtil PHONES = PhoneNumberUtil.getInstance();
  private static final Pattern TYPED_AT_RANDOM =
      Pattern.compile("(\\d)\\1{6}|1234567|7654321|0123456|9876543|(\\d\\d)\\2{3}");

  /** It has the right length, but lies in no range that is known to be in use. */
  private static final double UNASSIGNED_WORTH = 0.5;

  /** The first run of five or more digits with their punctuation, and the extension behind it. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?i)(\\(?[+＋]?[ (]*+(?:\\p{Nd}[ ./()\\p{Pd}]*+){5,30}+)(?:[,; (]*+(?:x|#|ext|extn|extension|int|interno|poste|dw|durchwahl|anexo|ramal|toestel)[.:= ]*+(\\d{1,7}))?");

  /** A number that has been through a floating-point column, as pandas and Java print it. */
  private static final Pattern FLOATING =
      Pattern.compile("\\d{6,15}[.,]0+|[1-9]\\.\\d{1,14}E1?\\d");

  private static final int TAIL = 4;
  private static final int LEAST_DIGITS = 8;
  private static final int MAX_REMEMBERED = 1 << 19;

  static Link read(LinkSection link) {
    HolderCurve curve = link.curve(link.contactCurve(), "region");
    String region = Ascii.toUpperCase(link.settings().text("region"));
    if (!PHONES.getSupportedRegions().contains(region)) {
      throw link.settings().fault("region", "is not a two-letter country code such as IT");
    }
    return new PhoneLink(link.name(), link.probability(), link.keyColumn(), curve, region);
  }

  @Override
  public KeyForm form(Tables tables) {
    return new Form(region);
  }

  @Override
  public double worthOfForm(String key) {
    return worth(key, region);
  }

  static double worth(String key, String region) {
    PhoneNumber number = parse(key, region);
    if (number == null
        || !PHONES.isPossibleNumber(number)
        || TYPED_AT_RANDOM.matcher(PHONES.getNationalSignificantNumber(number)).find()) {
      return 0;
    }
    return switch (PHONES.getNumberType(number)) {
      case TOLL_FREE, PREMIUM_RATE, SHARED_COST -> 0;
      case UNKNOWN -> UNASSIGNED_WORTH;
      default -> 1;
    };
  }

  private static @Nullable PhoneNumber parse(String text, String region) {
    try {
      return PHONES.parse(text, region);
    } catch (NumberParseException e) {
      return null;
    }
  }

  /** Spells numbers in their international form. */
  static final class Form implements KeyForm {
    private static final long serialVersionUID = 1;

    private final String region;

    /** From the start of a number as it was written to its start in the international form. */
    private final HashMap<String, String> starts = new HashMap<>();

    Form(String region) {
      this.region = region;
    }

    /**
     * Parsing takes ten times as long as all else that happens to a row. How a number's prefixes
     * are read does not depend on its last four digits, so numbers that differ only there are
     * parsed once.
     */
    @Override
    public @Nullable String normalise(String text) {
      if ((text.indexOf('.') > 0 || text.indexOf(',') > 0) && FLOATING.matcher(text).matches()) {
        text = new BigDecimal(text.replace(',', '.')).toBigInteger().toString();
      }
      StringBuilder digits = new StringBuilder(text.length());
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        if ((c >= '0' && c <= '9') || (c == '+' && i == 0)) {
          digits.append(c);
        } else if (c != ' ' && c != '-' && c != '(' && c != ')' && c != '.') {
          return withoutNote(text);
        }
      }
      if (digits.length() < LEAST_DIGITS) {
        return international(text);
      }
      String start = digits.substring(0, digits.length() - TAIL);
      String tail = digits.substring(start.length());
      String known = starts.get(start);
      if (known != null) {
        return known.concat(tail);
      }
      String whole = international(digits.toString());
      if (whole != null && whole.endsWith(tail) && starts.size() < MAX_REMEMBERED) {
        starts.put(start, whole.substring(0, whole.length() - TAIL));
      }
      return whole;
    }

    /**
     * The parser would take a note's letters for digits, and its own form leaves an extension out.
     */
    private @Nullable String withoutNote(String text) {
      Matcher parts = NUMBER.matcher(text);
      String number = parts.find() ? international(parts.group(1)) : null;
      return number == null || parts.group(2) == null ? number : number + "x" + parts.group(2);
    }

    @Nullable String international(String text) {
      PhoneNumber number = parse(text, region);
      return number == null ? null : PHONES.format(number, PhoneNumberUtil.PhoneNumberFormat.E164);
    }
  }
}
