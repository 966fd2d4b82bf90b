package kith.link.clean;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CleaningTest {
  /** The spellings on one line are one key, and no two lines are. */
  private static void assertClasses(Cleaning.Cleaner cleaner, String lines) {
    Set<String> keys = new HashSet<>();
    lines
        .lines()
        .forEach(line -> {
          Set<String> cleaned =
              Splitter.on(" ; ").splitToStream(line).map(cleaner::clean).collect(toImmutableSet());
          assertThat(cleaned)
              .as(line)
              .hasSize(1)
              .doesNotContain("")
              .doesNotContainAnyElementsOf(Sets.union(keys, Set.of("")));
          keys.addAll(cleaned);
        });
  }

  @Test
  void addresses() {
    assertClasses(
        Cleaning.ADDRESS.cleaner(),
        """
        12 Main Street ; 12 MAIN ST. ; Main St, 12 ; No. 12 Main Str ; 012 Main St
        12 Main Road ; 12 Main Rd
        1 2 Main Street
        12 North Main Street ; 12 N. Main St
        12 South Main Street ; 12 S Main St
        12 Main St Apt 3 ; Flat 3, 12 Main Street ; 12 Main St #3 ; 12 Main St, Apt. #3 ; 12/3 Main St ; 12 Main St Flat No. 3 ; Flat 3, No. 12 Main St ; Flat no 3, n. 12 Main St
        12 Main St Apt 4
        3 Main St Apt 12
        12B Main St ; 12 Main St, Unit B ; 12-b Main Street
        12 Main St Apt 3B ; Apt 3-B 12 Main St
        12 Flat Lane ; 12 Flat Ln
        12 Lane
        5 St John's Road ; 5 Saint Johns Rd ; 5 St. John’s Rd
        12 Fifth Avenue ; 12 5th Ave
        5 12th Avenue
        12 N 34 St ; 12 North 34 Street
        12 34 St
        Via Roma 12 ; V. Roma, 12 ; VIA ROMA N. 12 ; v.Roma n°12 ; Via Roma nº 12 ; 12, via Roma
        Viale Roma 12 ; V.le Roma 12
        Piazza Roma 12 ; P.zza Roma 12 ; P.za Roma, 12
        Via Roma 12/A ; Via Roma 12a ; Via Roma, 12 A
        Via Roma 12 int. 3 ; Via Roma 12, interno 3
        Via Roma 123
        Corso Libertà 1 ; C.so Liberta' 1 ; CORSO LIBERTA 1
        Via Sant'Anna 2 ; Via S. Anna 2
        Via XX Settembre 8 ; Via 20 Settembre, n. 8 ; via venti settembre 8
        Via 8 Settembre 20
        Søndergade 4 ; SONDERGADE 4
        Große Straße 4 ; GROSSE STRASSE ４
        улица Ленина 5 ; УЛИЦА ЛЕНИНА, 5
        SW1A 1AA ; sw1a1aa
        """);
  }

  @Test
  void names() {
    assertClasses(
        Cleaning.NAME.cleaner(),
        """
        Mario Rossi ; ROSSI, Mario ; Dott. Mario Rossi
        Maria Rossi ; Sig.ra Rossi Maria
        Mario Rossi Jr. ; Mario Rossi junior
        Seán O'Brien ; Sean OBrien ; O’BRIEN SEAN
        Łukasz Żak ; Lukasz Zak
        Rossi S.r.l. ; ROSSI SRL
        Rossi S.p.A.
        Smith & Sons Ltd. ; Smith and Sons Limited
        किरण
        करण
        """);
  }

  @Test
  void usersWordsAddToTheListAndReplaceItsOwn() {
    assertClasses(
        Cleaning.ADDRESS.cleaner(List.of("# German", "Straße = str", "(flat) = Whg"), "words.txt"),
        """
        Lange Straße 4, Whg. 2 ; Lange Str. 4 #2
        Lange Street 4 #2
        """);
    // Kith's own list has these the other way round.
    assertClasses(
        Cleaning.ADDRESS.cleaner(List.of("boulevard = bd, blvd", "san = santo"), "words.txt"),
        """
        4 boulevard Foch ; 4 bd Foch ; 4 blvd Foch ; 4 boul Foch
        Via San Vito 1 ; Via Santo Vito 1
        Via Sud Vito 1
        """);
    assertThatThrownBy(() -> Cleaning.NAME.cleaner(List.of("rue, r"), "words.txt"))
        .hasMessageContainingAll("words.txt", "'rue, r'");
  }

  @Test
  void lettersAndDigitsAreThoseThatRegularExpressionsKeep() {
    Random random = new Random(3);
    int[] alphabet = "aZé9 0-./#_Ж中𠀀😀".codePoints().toArray();
    for (int i = 0; i < 2000; i++) {
      int[] picked =
          random
              .ints(random.nextInt(12), 0, alphabet.length)
              .map(index -> alphabet[index])
              .toArray();
      String text = new String(picked, 0, picked.length);
      assertThat(Cleaning.ALPHANUMERIC.cleaner().clean(text))
          .isEqualTo(text.replaceAll("[^\\p{L}0-9]", ""));
      assertThat(Cleaning.DIGITS.cleaner().clean(text)).isEqualTo(text.replaceAll("\\D", ""));
    }
    assertThat(Cleaning.DIGITS.cleaner().clean("٣-４")).isEqualTo("34");
  }
}
