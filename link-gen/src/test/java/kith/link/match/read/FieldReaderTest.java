package kith.link.match.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import kith.link.match.compare.FieldKind;
import kith.table.config.Table;
import kith.table.value.Column;
import kith.table.value.DateStyle;
import kith.table.value.MissingValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FieldReaderTest {
  private static String read(FieldKind kind, Table.DateOrder order, String text) {
    Column cell =
        new Column(
            new Table("t", "file:/t.csv", null, null, ZoneOffset.UTC, Table.MISSING_WORDS, 0),
            "c",
            new MissingValues(Table.MISSING_WORDS));
    cell.set(text);
    DateStyle dates = new DateStyle(order, 0, ZoneOffset.UTC, LocalDate.of(2020, 1, 1));
    return new FieldReader(kind, cell, kind == FieldKind.DATE ? dates : null).read().toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NAME     | Dott. Nicolò D'Angelo  | nicolo dangelo
          NAME     | MRS                    | ''
          NAME     | Limited                | ltd
          DATE     | 1980-03-07             | 19800307
          DATE     | 7/3/1980               | 19800307
          DATE     | 07-MAR-80              | 19800307
          DATE     | 1980-03-07 00:00:00    | 19800307
          DATE     | 19800307.0             | 19800307
          DATE     | 1980-86-07             | 19808607
          DATE     | 7.86.1980              | 19808607
          DATE     | 0000-00-00             | ''
          PHONE    | +39 340-123 4567       | 401234567
          PHONE    | 3401234567.0           | 401234567
          PHONE    | tel. 340 1234567       | 401234567
          PHONE    | 3.40123E+11            | ''
          EMAIL    | A.B+shop@GoogleMail.com | ab@gmail.com
          CODE     | TQ13 8DF               | tq138df
          CODE     | 000-00-0000            | ''
          CATEGORY | Forlì-Cesena           | forlicesena
          ADDRESS  | Flat 3, 12 Main Street | mainst 12 3
          """)
  void eachKindHasOneSpelling(FieldKind kind, String text, String expected) {
    assertThat(read(kind, Table.DateOrder.DMY, text)).isEqualTo(expected);
  }

  @Test
  void aMistypedDateKeepsTheTablesOrder() {
    assertThat(read(FieldKind.DATE, Table.DateOrder.MDY, "86/7/1980")).isEqualTo("19808607");
  }

  /** A sign beyond ASCII, which every cleaning drops, keeps a cell from the quick path. */
  @ParameterizedTest
  @EnumSource(names = {"NAME", "TEXT", "PHONE", "CODE", "CATEGORY"})
  void theQuickPathAgreesWithTheCleanings(FieldKind kind) {
    Random random = new Random(1);
    for (int trial = 0; trial < 1000; trial++) {
      String alphabet = List.of("drCOZz", "123456789 +(", "aZ19@[`{/:'_ ").get(trial % 3);
      String text =
          alphabet.charAt(1)
              + random
                  .ints(random.nextInt(12), 0, alphabet.length())
                  .mapToObj(i -> alphabet.substring(i, i + 1))
                  .collect(joining());
      assertThat(read(kind, null, text)).as(text).isEqualTo(read(kind, null, "•" + text));
    }
  }
}
