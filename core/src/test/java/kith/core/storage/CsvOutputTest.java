package kith.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CsvOutputTest {
  private static String written(java.util.function.Consumer<CsvOutput> cells) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (CsvOutput csv = new CsvOutput(bytes)) {
      cells.accept(csv);
    }
    return bytes.toString(UTF_8);
  }

  @Test
  void numbersKeepTenDigitsAtEverySize() throws IOException {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      double value = (random.nextDouble() - 0.3) * Math.pow(10, random.nextInt(50) - 25);
      assertThat(Double.parseDouble(written(csv -> csv.number(value))))
          .isCloseTo(value, within(Math.abs(value) * 6e-10));
    }
    assertThat(
            written(csv ->
                csv.number(0.0)
                    .number(0.5)
                    .number(1.0)
                    .number(1 / 3.0)
                    .number(0.99999999999)
                    .number(-12L)))
        .isEqualTo("0,0.5,1,0.3333333333,1,-12");
  }

  @Test
  void formulasStayText() throws IOException {
    assertThat(
            written(csv ->
                csv.text("=1+1")
                    .text("+39")
                    .text("-x")
                    .text("@a")
                    .text("-5")
                    .text("a;=b")
                    .text("say \"hi\",\n")))
        .isEqualTo("'=1+1,'+39,'-x,'@a,-5,\"a;=b\",\"say \"\"hi\"\",\n\"");
  }
}
