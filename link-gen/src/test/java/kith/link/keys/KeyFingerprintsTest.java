package kith.link.keys;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyFingerprintsTest {
  @Test
  void theyAreSipHash() {
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      long k0 = random.nextLong();
      long k1 = random.nextLong();
      long hash = random.nextLong();
      byte[] secret =
          ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN).putLong(k0).putLong(k1).array();
      assertThat(new KeyFingerprints(secret).of(hash))
          .isEqualTo(Hashing.sipHash24(k0, k1).hashLong(hash).asLong());
    }
  }
}
