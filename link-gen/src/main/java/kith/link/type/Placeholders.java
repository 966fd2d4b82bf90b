package kith.link.type;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import java.time.LocalDate;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What people and systems write in a field that they must fill and cannot. */
public final class Placeholders {
  private static final ImmutableSet<String> WORDS =
      ImmutableSet.of(
          "none",
          "noname",
          "nosurname",
          "nolastname",
          "notknown",
          "anonymous",
          "anonimo",
          "ignoto",
          "senzanome",
          "null",
          "unknown",
          "test",
          "dummy",
          "fake",
          "invalid",
          "noemail",
          "nomail",
          "noreply",
          "donotreply",
          "nobody",
          "nothing",
          "notavailable",
          "notprovided",
          "asdf",
          "qwerty",
          "xxx",
          "nessuna",
          "nessuno",
          "prova",
          "sconosciuto",
          "nonho",
          "keine",
          "unbekannt",
          "inconnu",
          "desconocido");

  /** Too short to tell as part of a name, so only as a whole mailbox. */
  private static final Pattern TYPED =
      Pattern.compile("no|na|abc|asd|123+(?:45?6?)?|(.)\\1{2,}|x+");

  /** The zero days of spreadsheets, databases and Unix, and what clerks type. */
  private static final ImmutableSet<LocalDate> DAYS =
      Stream.of(
              "0001-01-01",
              "1111-11-11",
              "1753-01-01",
              "1800-01-01",
              "1899-12-30",
              "1899-12-31",
              "1900-01-01",
              "1901-01-01",
              "1904-01-01",
              "1970-01-01",
              "9999-01-01",
              "9999-09-09",
              "9999-12-31")
          .map(LocalDate::parse)
          .collect(toImmutableSet());

  private static final CharMatcher BETWEEN_WORDS = CharMatcher.anyOf(" .-_()[]<>*").precomputed();

  private Placeholders() {}

  static boolean isWord(String lowerCase) {
    return WORDS.contains(lowerCase);
  }

  static boolean isTyped(String mailbox) {
    return TYPED.matcher(mailbox).matches();
  }

  public static boolean isDay(int epochDay) {
    return DAYS.contains(LocalDate.ofEpochDay(epochDay));
  }

  /** Null for an initial, a dash or words such as "No Name". */
  static @Nullable String surname(String text) {
    boolean initial = text.length() == 1 && text.charAt(0) < 0x80;
    return initial
            || isWord(BETWEEN_WORDS.removeFrom(text).toLowerCase(Locale.ROOT))
            || CharMatcher.anyOf(".-?*_ 0xX").matchesAllOf(text)
        ? null
        : text;
  }
}
