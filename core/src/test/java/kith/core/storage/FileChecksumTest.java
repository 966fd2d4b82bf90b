package kith.core.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FileChecksumTest {
  private static FileChecksum of(byte[] bytes) {
    return new FileChecksum(bytes.length, FileChecksum.checksumOf(bytes));
  }

  @Test
  void theChecksumsOfTwoPiecesGiveThatOfTheWhole() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      byte[] whole = new byte[random.nextInt(1 << (round % 20))];
      random.nextBytes(whole);
      int cut = random.nextInt(whole.length + 1);
      assertThat(
              of(Arrays.copyOf(whole, cut))
                  .followedBy(of(Arrays.copyOfRange(whole, cut, whole.length))))
          .isEqualTo(of(whole));
    }
  }
}
