package kith.table.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MoneyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          12345678901234567.89 | 12345678901234567.89
          -0,5                 | -0.5
          $1,234.50            | 1234.5
          -$12                 | -12
          $1,234               | 1234
          1.234 €              | 1234
          $0.125               | 0.125
          1.234,50 €           | 1234.5
          EUR 1 234 567        | 1234567
          1'234.5              | 1234.5
          12,34,567.00         | 1234567
          1.234.567            | 1234567
          (12.00)              | -12
          12,50-               | -12.5
          1.5E3                | 1500
          12.5%                | 0.125
          """)
  void amountsKeepAllTheirDigits(String text, BigDecimal expected) {
    assertThat(new BigDecimal(Money.plain(text))).isEqualByComparingTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,234",
        "KWD 1,234",
        "12 apples",
        "1.2.3",
        "1,23,4",
        "-",
        "()",
        "€",
        "1e999",
        "."
      })
  void whatIsAmbiguousOrNoNumberIsNone(String text) {
    assertThat(Money.plain(text)).isNull();
  }
}
