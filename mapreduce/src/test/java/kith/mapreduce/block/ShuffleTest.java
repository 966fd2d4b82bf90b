package kith.mapreduce.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.network.Parts;
import org.junit.jupiter.api.Test;

class ShuffleTest {
  private enum Tag {
    FIRST,
    SECOND
  }

  private enum TooMany {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    I,
    J,
    K,
    L,
    M,
    N,
    O,
    P,
    SEVENTEENTH
  }

  private final List<Map.Entry<Integer, byte[]>> blocks = new ArrayList<>();

  private Shuffle shuffle(Layout layout) {
    return new Shuffle(
        layout, (key, block) -> blocks.add(Map.entry(key, new Packer().putRaw(block).toArray())));
  }

  private Buckets sorted() {
    Iterator<Map.Entry<Integer, byte[]>> rest =
        blocks.stream().sorted(Map.Entry.comparingByKey()).iterator();
    return new Buckets(view -> {
      if (!rest.hasNext()) {
        return Buckets.END;
      }
      Map.Entry<Integer, byte[]> block = rest.next();
      view.view(block.getValue(), 0, block.getValue().length);
      return block.getKey();
    });
  }

  @Test
  void everyRecordArrivesOnceInItsBucketUnderItsTag() throws IOException {
    Random random = new Random(2);
    Map<String, List<Integer>> sent = new HashMap<>();
    try (Shuffle out = shuffle(new Layout(2, 4))) {
      for (int i = 0; i < 100_000; i++) {
        int bucket = 2 * random.nextInt(4);
        Tag tag = bucket == 4 || random.nextBoolean() ? Tag.SECOND : Tag.FIRST;
        out.to(bucket, tag).putInt(i);
        sent.computeIfAbsent(bucket + " " + tag, unused -> new ArrayList<>()).add(i);
      }
      assertThat(out.records()).isEqualTo(100_000);
    }
    assertThat(blocks).hasSizeGreaterThan(sent.size()).hasSizeLessThan(100);
    Map<String, List<Integer>> received = new HashMap<>();
    for (Buckets buckets = sorted(); buckets.next(); ) {
      for (Tag tag : Tag.values()) {
        for (Unpacker in = buckets.records(tag); in.hasNext(); ) {
          received
              .computeIfAbsent(buckets.number() + " " + tag, unused -> new ArrayList<>())
              .add(in.getInt());
        }
      }
    }
    assertThat(received).isEqualTo(sent);
  }

  @Test
  void recordsCannotBeSkipped() throws IOException {
    try (Shuffle out = shuffle(new Layout(1, 1))) {
      out.to(0, Tag.SECOND).putInt(1);
    }
    Buckets buckets = sorted();
    buckets.next();
    assertThatThrownBy(buckets::next).hasMessageContaining("unread");
  }

  @Test
  void aSeventeenthTagIsRefused() {
    assertThatThrownBy(() -> shuffle(new Layout(1, 2)).to(0, TooMany.SEVENTEENTH))
        .hasMessageContaining("too many");
  }

  @Test
  void aCustomersBucketBelongsToTheReducerOfItsPart() {
    Parts parts = new Parts(List.of(10, 0, 1, 333));
    Layout layout = new Layout(4, 7);
    for (int customer = 0; customer < parts.customers(); customer++) {
      int bucket = layout.ofCustomer(parts, customer);
      assertThat(bucket / 7).isEqualTo(parts.of(customer));
      assertThat(customer - layout.firstCustomer(parts, bucket))
          .isBetween(0, layout.customersPerBucket(parts, bucket / 7) - 1);
    }
  }

  @Test
  void bucketsRiseWithTheUnsignedHash() {
    assertThat(
            LongStream.of(0, Long.MAX_VALUE, Long.MIN_VALUE, -1).mapToInt(new Layout(2, 5)::ofHash))
        .containsExactly(0, 4, 5, 9);
  }
}
