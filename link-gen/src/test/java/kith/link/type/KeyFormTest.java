package kith.link.type;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.i18n.phonenumbers.PhoneNumberUtil;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyFormTest {
  @ParameterizedTest
  @CsvSource({
    "anna.rossi@mail.example,1",
    "info@firm.example,0.5",
    "no.email@gmail.com,0",
    "test123@x.it,0",
    "aaa@aaa.it,0",
    "a@none.com,0",
    "anna.rossi,0",
    "anna@nowhere,0"
  })
  void anEmailIsWorthWhatItsFormSays(String address, double worth) {
    assertThat(EmailLink.worth(address)).isEqualTo(worth);
  }

  @Test
  void spellingsOfOnePhoneAgree() {
    PhoneLink.Form form = new PhoneLink.Form("IT");
    assertThat(
            Stream.of("+39 340 516 2837", "00393405162837", "340-5162837", "tel. 340/5162837")
                .map(form::normalise))
        .containsOnly("+393405162837");
    assertThat(form.normalise("none")).isNull();
    assertThat(
            Stream.of("+393405162837", "+393331111111", "+393401234567", "+39800527194", "+3934")
                .map(key -> PhoneLink.worth(key, "IT")))
        .containsExactly(1.0, 0.0, 0.0, 0.0, 0.0);
  }

  @Test
  void rememberedPrefixesGiveWhatTheParserGivesInEveryCountry() {
    PhoneNumberUtil phones = PhoneNumberUtil.getInstance();
    Random random = new Random(1);
    for (String region : phones.getSupportedRegions()) {
      PhoneLink.Form form = new PhoneLink.Form(region);
      for (PhoneNumberUtil.PhoneNumberFormat format :
          List.of(
              PhoneNumberUtil.PhoneNumberFormat.NATIONAL,
              PhoneNumberUtil.PhoneNumberFormat.INTERNATIONAL)) {
        String example = phones.format(phones.getExampleNumber(region), format);
        for (int i = 0; i < 20; i++) {
          String text =
              example.replaceFirst("(\\d\\D?){4}$", Integer.toString(1000 + random.nextInt(9000)));
          assertThat(form.normalise(text))
              .as(region + " " + text)
              .isEqualTo(form.international(text));
        }
      }
    }
  }

  @Test
  void publicProvidersAreNoWorkplaceInAnyCountry() {
    DomainLink.Form form = new DomainLink.Form();
    assertThat(
            Stream.of("a@GMAIL.com", "a@yahoo.co.uk", "a@hotmail.fr", "a@libero.it", "nonsense")
                .map(form::normalise))
        .containsOnlyNulls();
    assertThat(form.normalise("Anna <anna@Firm.example>")).isEqualTo("firm.example");
  }
}
