package kith.core.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextIndexTest {
  /** A reducer's bucket has only the hashes that start with certain bits. */
  @ParameterizedTest
  @CsvSource({"0,0", "1,0", "2,0", "3,4", "1024,0", "5000,0", "5000,6"})
  void theHashOrderIsThatOfAFullSort(int size, int fixedBits) {
    Random random = new Random(size);
    TextIndex texts = new TextIndex();
    while (texts.size() < size) {
      Bytes text = Bytes.of("id" + random.nextLong());
      if (Long.numberOfLeadingZeros(~text.hash()) >= fixedBits) {
        texts.add(text);
      }
    }
    assertThat(texts.inHashOrder())
        .isEqualTo(
            IntStream.range(0, size)
                .boxed()
                .sorted((a, b) -> Long.compareUnsigned(texts.hash(a), texts.hash(b)))
                .mapToInt(index -> index)
                .toArray());
  }
}
