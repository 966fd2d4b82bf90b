package kith.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import kith.core.collect.Bytes;
import org.junit.jupiter.api.Test;

class PackerTest {
  @Test
  void everyFieldComesBackAcrossBlocks() {
    Random random = new Random(1);
    List<byte[]> blocks = new ArrayList<>();
    Packer packer = new Packer();
    long[] values = random.longs(2000).map(value -> value >> random.nextInt(64)).toArray();
    for (long value : values) {
      packer
          .putInt((int) value)
          .putSmall((int) value)
          .putLong(value)
          .putFlag(value < 0)
          .putDouble(value / 3.0)
          .putWeight((double) (value % 3))
          .putOftenZero((double) (value % 3))
          .putText(Bytes.of("é" + value))
          .putLongs(new long[] {value, ~value});
      while (random.nextInt(5) == 0) {
        blocks.add(packer.toArray());
        packer.clear();
      }
    }
    blocks.add(packer.toArray());
    Unpacker in = Unpacker.of(blocks);
    for (long value : values) {
      assertThat(in.hasNext()).isTrue();
      assertThat(in.getInt()).isEqualTo((int) value);
      assertThat(in.getSmall()).isEqualTo((int) value);
      assertThat(in.getLong()).isEqualTo(value);
      assertThat(in.getFlag()).isEqualTo(value < 0);
      assertThat(in.getDouble()).isEqualTo(value / 3.0);
      assertThat(in.getWeight()).isEqualTo((double) (value % 3));
      assertThat(in.getOftenZero()).isEqualTo((double) (value % 3));
      assertThat(in.getText(new Bytes())).hasToString("é" + value);
      assertThat(in.getLongs()).containsExactly(value, ~value);
    }
    assertThat(in.hasNext()).isFalse();
  }

  @Test
  void commonValuesTakeOneByte() {
    assertThat(new Packer().putSmall(127).putWeight(1).putOftenZero(0).size()).isEqualTo(3);
    assertThat(new Packer().putSmall(128).size()).isEqualTo(2);
  }
}
