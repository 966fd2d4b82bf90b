package kith.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskingTest {
  @ParameterizedTest
  @CsvSource({
    "4111111111111111,***1111",
    "anna@mail.example,a***@mail.example",
    "a@b.example,***@b.example",
    "+393401234567,***4567",
    "12,***",
    "a@b.it tel 3485550142,***0142",
    "anna@3485550142.sms.example,***mple"
  })
  void aKeyIsNeverWhole(String key, String shown) {
    assertThat(Masking.mask(key)).isEqualTo(shown);
  }

  @Test
  void quotedDataLosesCardsMailsAndPhonesAndDates() {
    assertThat(Masking.scrub("4111 1111 1111 1111;anna@mail.example;340-123-4567"))
        .isEqualTo("***1111;a***@mail.example;***4567");
    assertThat(Masking.scrub("1980-13-01;17-MAR-47;RSSMRA80A01H501U;sales_2016"))
        .isEqualTo("####-##-##;##-xxx-##;***501U;sales_2016");
  }
}
