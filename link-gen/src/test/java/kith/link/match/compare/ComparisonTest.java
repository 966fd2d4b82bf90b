package kith.link.match.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static kith.link.match.compare.AgreementLevel.ALL_WORDS;
import static kith.link.match.compare.AgreementLevel.DAY_AND_MONTH;
import static kith.link.match.compare.AgreementLevel.DIFFERENT;
import static kith.link.match.compare.AgreementLevel.FILLER;
import static kith.link.match.compare.AgreementLevel.INITIAL;
import static kith.link.match.compare.AgreementLevel.MAILBOX;
import static kith.link.match.compare.AgreementLevel.MOST_WORDS;
import static kith.link.match.compare.AgreementLevel.NICKNAME;
import static kith.link.match.compare.AgreementLevel.OTHER_NUMBER;
import static kith.link.match.compare.AgreementLevel.SAME;
import static kith.link.match.compare.AgreementLevel.SAME_START;
import static kith.link.match.compare.AgreementLevel.SIMILAR;
import static kith.link.match.compare.AgreementLevel.SOME_WORDS;
import static kith.link.match.compare.AgreementLevel.TWO_TYPOS;
import static kith.link.match.compare.AgreementLevel.TYPO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.io.Resources;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each comparison against a plain version of its definition, on random near misses. */
class ComparisonTest {
  private static final int TRIALS = 20_000;

  private final Random random = new Random(1);

  private String text(String alphabet, int least, int most) {
    return random
        .ints(least + random.nextInt(most - least + 1), 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(joining());
  }

  private String mistype(String text, String alphabet) {
    StringBuilder typed = new StringBuilder(text);
    for (int errors = random.nextInt(5); errors > 0 && typed.length() > 1; errors--) {
      int at = random.nextInt(typed.length() - 1);
      switch (random.nextInt(4)) {
        case 0 -> typed.insert(at, text(alphabet, 1, 1));
        case 1 -> typed.deleteCharAt(at);
        case 2 -> typed.replace(at, at + 1, text(alphabet, 1, 1));
        default -> typed.insert(at, typed.charAt(at + 1)).deleteCharAt(at + 2);
      }
    }
    return typed.toString();
  }

  /** The optimal string alignment distance, by its textbook table. */
  private static int distance(String a, String b) {
    int[][] d = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        d[i][j] =
            i == 0 || j == 0
                ? i + j
                : Ints.min(
                    d[i - 1][j] + 1,
                    d[i][j - 1] + 1,
                    d[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
        }
      }
    }
    return d[a.length()][b.length()];
  }

  private static AgreementLevel typos(String a, String b) {
    int length = Math.max(a.length(), b.length());
    int distance = distance(a, b);
    return distance == 0
        ? SAME
        : distance == 1 && length >= 3
            ? TYPO
            : distance == 2 && length >= 6 ? TWO_TYPOS : DIFFERENT;
  }

  private static AgreementLevel spelling(String a, String b) {
    boolean similar =
        8 * new LongestCommonSubsequence().apply(a, b) >= 3 * (a.length() + b.length());
    return typos(a, b) == DIFFERENT && similar ? SIMILAR : typos(a, b);
  }

  /** Also checks that the order does not matter, and that the trials reach these levels. */
  private void assertAgrees(
      FieldKind kind,
      Supplier<List<String>> pairs,
      BiFunction<String, String, AgreementLevel> expected,
      AgreementLevel... reached) {
    Set<AgreementLevel> seen = EnumSet.noneOf(AgreementLevel.class);
    for (int trial = 0; trial < TRIALS; trial++) {
      List<String> pair = pairs.get();
      String a = pair.get(0);
      String b = pair.get(1);
      if (!a.equals(b)) {
        AgreementLevel level = Levels.of(kind, Value.of(a), Value.of(b));
        assertThat(level)
            .as("%s", pair)
            .isEqualTo(expected.apply(a, b))
            .isEqualTo(Levels.of(kind, Value.of(b), Value.of(a)));
        seen.add(level);
      }
    }
    assertThat(seen).containsOnly(reached);
    assertThat(kind.levels()).containsAll(Sets.difference(seen, Set.of(DIFFERENT)));
  }

  private Supplier<List<String>> mistyped(String alphabet, int most) {
    return () -> {
      String text = text(alphabet, 1, most);
      return List.of(text, mistype(text, alphabet));
    };
  }

  @Test
  void phonesTextsCodesAndCategories() {
    assertAgrees(
        FieldKind.PHONE, mistyped("0123", 9), ComparisonTest::typos, TYPO, TWO_TYPOS, DIFFERENT);
    assertAgrees(
        FieldKind.TEXT,
        mistyped("ab1qяж李", 40),
        ComparisonTest::spelling,
        TYPO,
        TWO_TYPOS,
        SIMILAR,
        DIFFERENT);
    assertAgrees(
        FieldKind.CODE,
        mistyped("ab12", 12),
        (a, b) -> {
          int start = com.google.common.base.Strings.commonPrefix(a, b).length();
          int half = Math.max(a.length(), b.length()) / 2;
          return typos(a, b) == DIFFERENT && half >= 2 && start >= half ? SAME_START : typos(a, b);
        },
        TYPO,
        TWO_TYPOS,
        SAME_START,
        DIFFERENT);
    assertAgrees(
        FieldKind.CATEGORY,
        mistyped("abc", 8),
        (a, b) -> distance(a, b) == 1 && Math.min(a.length(), b.length()) > 3 ? TYPO : DIFFERENT,
        TYPO,
        DIFFERENT);
  }

  @Test
  void names() throws IOException {
    List<List<String>> forms =
        Resources.readLines(Resources.getResource(Nicknames.class, "nicknames.txt"), UTF_8).stream()
            .filter(line -> !line.startsWith("#"))
            .map(Splitter.on(' ')::splitToList)
            .toList();
    assertAgrees(
        FieldKind.NAME,
        () -> {
          List<String> line = forms.get(random.nextInt(forms.size()));
          String name = line.get(random.nextInt(line.size()));
          String other = line.get(random.nextInt(line.size()));
          return List.of(
              name,
              random.nextBoolean()
                  ? mistype(other, "aeln")
                  : other.substring(0, 1 + random.nextInt(other.length())));
        },
        (a, b) -> {
          if (a.length() == 1 || b.length() == 1) {
            return a.charAt(0) == b.charAt(0) ? INITIAL : DIFFERENT;
          }
          boolean start =
              (a.startsWith(b) && b.length() > 2) || (b.startsWith(a) && a.length() > 2);
          return typos(a, b) != TYPO
                  && (start
                      || forms.stream().anyMatch(line -> line.contains(a) && line.contains(b)))
              ? NICKNAME
              : spelling(a, b);
        },
        TYPO,
        TWO_TYPOS,
        NICKNAME,
        INITIAL,
        SIMILAR,
        DIFFERENT);
  }

  @Test
  void dates() {
    DateTimeFormatter digits = DateTimeFormatter.BASIC_ISO_DATE;
    Supplier<String> day =
        () ->
            LocalDate.of(1979 + random.nextInt(3), 1 + random.nextInt(12), 1 + random.nextInt(13))
                .format(digits);
    assertAgrees(
        FieldKind.DATE,
        () -> List.of(day.get(), day.get()),
        (a, b) -> {
          LocalDate x = LocalDate.parse(a, digits);
          LocalDate y = LocalDate.parse(b, digits);
          if (x.getYear() == y.getYear() && (x.getDayOfYear() == 1 || y.getDayOfYear() == 1)) {
            return FILLER;
          }
          return x.getYear() == y.getYear()
                  && x.getDayOfMonth() == y.getMonthValue()
                  && x.getMonthValue() == y.getDayOfMonth()
              ? DAY_AND_MONTH
              : typos(a, b);
        },
        TYPO,
        TWO_TYPOS,
        FILLER,
        DAY_AND_MONTH,
        DIFFERENT);
  }

  @Test
  void addressesAndEmails() {
    List<String> numbers = List.of("", " 1", " 12", " 1 2", " 12 b");
    assertAgrees(
        FieldKind.ADDRESS,
        () ->
            mistyped("abcd", 14).get().stream()
                .map(street -> street + numbers.get(random.nextInt(numbers.size())))
                .toList(),
        (a, b) -> {
          List<String> x = Splitter.on(' ').splitToList(a);
          List<String> y = Splitter.on(' ').splitToList(b);
          AgreementLevel street = spelling(x.get(0), y.get(0));
          int both = Math.min(x.size(), y.size());
          if (street == DIFFERENT || !x.subList(1, both).equals(y.subList(1, both))) {
            return street == DIFFERENT ? DIFFERENT : OTHER_NUMBER;
          }
          return x.size() == y.size() ? street : ALL_WORDS;
        },
        TYPO,
        TWO_TYPOS,
        SIMILAR,
        ALL_WORDS,
        OTHER_NUMBER,
        DIFFERENT);
    assertAgrees(
        FieldKind.EMAIL,
        () ->
            mistyped("abc", 8).get().stream()
                .map(name -> name + (random.nextBoolean() ? "@one.example" : "@other.test"))
                .toList(),
        (a, b) ->
            typos(a, b) == DIFFERENT && a.replaceAll("@.*", "").equals(b.replaceAll("@.*", ""))
                ? MAILBOX
                : typos(a, b),
        TYPO,
        TWO_TYPOS,
        MAILBOX,
        DIFFERENT);
  }

  private static CleanRecord record(boolean sampled, String... values) {
    return new CleanRecord(Arrays.stream(values).map(Value::of).toArray(Value[]::new), 1, sampled);
  }

  /** No two of these words are within two errors, so the sets of words decide. */
  @Test
  void wordsWeighByTheirRarity() {
    List<String> vocabulary =
        "abcdefghijklmnopqrst"
            .chars()
            .mapToObj(letter -> Character.toString(letter).repeat(5))
            .toList();
    Supplier<List<String>> words =
        () ->
            Stream.generate(() -> vocabulary.get((int) (20 * Math.pow(random.nextDouble(), 3))))
                .limit(2 + random.nextInt(4))
                .distinct()
                .toList();
    List<List<String>> table = Stream.generate(words).limit(20_000).toList();
    Frequencies frequencies =
        new Frequencies(
            FieldKind.TEXT, Lists.transform(table, each -> Value.of(String.join(" ", each))));
    Map<String, Double> shares =
        Maps.toMap(
            vocabulary,
            word ->
                table.stream().filter(each -> each.contains(word)).count() / (double) table.size());
    ToDoubleFunction<Set<String>> weight =
        set -> set.stream().mapToDouble(word -> -Math.log(shares.get(word))).sum();
    Set<AgreementLevel> seen = EnumSet.noneOf(AgreementLevel.class);
    for (int trial = 0; trial < TRIALS; trial++) {
      Set<String> a = new LinkedHashSet<>(words.get());
      Set<String> b = new LinkedHashSet<>(words.get());
      double shared = weight.applyAsDouble(Sets.intersection(a, b));
      double part = 2 * shared / (weight.applyAsDouble(a) + weight.applyAsDouble(b));
      Words.Overlap overlap =
          Words.compare(
              FieldKind.TEXT,
              frequencies,
              Value.of(String.join(" ", a)),
              0,
              Value.of(String.join(" ", b)),
              0);
      if (Math.abs(part - 2 / 3.0) > 0.002 && Math.abs(part - 0.25) > 0.002) {
        assertThat(overlap.level())
            .as("%s %s", a, b)
            .isEqualTo(
                a.containsAll(b) || b.containsAll(a)
                    ? ALL_WORDS
                    : part > 2 / 3.0 ? MOST_WORDS : part > 0.25 ? SOME_WORDS : DIFFERENT);
      }
      assertThat(-Math.log(overlap.share())).isCloseTo(shared, within(0.01));
      seen.add(overlap.level());
    }
    assertThat(seen).containsOnly(ALL_WORDS, MOST_WORDS, SOME_WORDS, DIFFERENT);
  }

  @ParameterizedTest
  @CsvSource({
    "john,brown,brown,john,SWAPPED,SWAPPED",
    "john,brown,browne,jonh,SWAPPED,SWAPPED",
    "john,brown,brown,george,DIFFERENT,SWAPPED",
    "john,brown,brown,'',MISSING,SWAPPED",
    "john,brown,j,brown,INITIAL,SAME",
    "john,brown,brown,j,INITIAL,SWAPPED",
    "mary ann,de luca,ann mary,deluca,ALL_WORDS,TYPO",
    "bill j,van dyke,william james,van der berg,ALL_WORDS,SOME_WORDS"
  })
  void namesInTwoFields(
      String a1, String a2, String b1, String b2, AgreementLevel given, AgreementLevel family) {
    Comparer comparer =
        new Comparer(
            List.of(FieldKind.NAME, FieldKind.NAME),
            IntStream.range(0, 40)
                .mapToObj(i ->
                    record(true, i % 2 == 0 ? "john" : "x" + i, i % 4 == 0 ? "brown" : "y" + i))
                .toList());
    CleanRecord a = record(false, a1, a2);
    CleanRecord b = record(false, b1, b2);
    for (Comparison pair : List.of(comparer.compare(a, b), comparer.compare(b, a))) {
      assertThat(List.of(pair.level(0), pair.level(1))).containsExactly(given, family);
    }
  }

  /** Each of 200,000 values is as likely, and the sample has a tenth as many. */
  @Test
  void aValueThatTheSampleLacksIsAsRareAsInTheWholeTable() {
    Frequencies frequencies =
        new Frequencies(
            FieldKind.CODE,
            random.ints(20_000, 0, 200_000).mapToObj(i -> Value.of("v" + i)).toList());
    assertThat(frequencies.ofValue(Value.of("unseen"), 0))
        .isCloseTo(1 / 200_000.0, withinPercentage(20));
  }
}
