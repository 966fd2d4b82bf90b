package kith.link.match;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Shorts;
import java.util.ArrayList;
import java.util.List;
import kith.core.avro.MatchedPair;
import kith.link.match.compare.AgreementLevel;
import kith.link.match.compare.Comparison;
import kith.link.match.model.Mixture;
import org.apache.avro.util.Utf8;

/** Each field's level and weight in a pair, in three bytes a field, on their way to be stored. */
final class Evidence {
  private static final int FIELD_BYTES = 3;
  private static final float STEPS_PER_BIT = 10;
  private static final ImmutableList<Utf8> LABELS =
      AgreementLevel.ALL.stream().map(level -> new Utf8(level.label())).collect(toImmutableList());

  private Evidence() {}

  static byte[] pack(Comparison pair, Mixture mixture) {
    byte[] packed = new byte[pair.fields() * FIELD_BYTES];
    for (int field = 0; field < pair.fields(); field++) {
      long steps = Math.round(mixture.weight(pair, field) * STEPS_PER_BIT);
      packed[FIELD_BYTES * field] = (byte) pair.level(field).index();
      packed[FIELD_BYTES * field + 1] = (byte) (steps >> Byte.SIZE);
      packed[FIELD_BYTES * field + 2] = (byte) steps;
    }
    return packed;
  }

  static MatchedPair unpack(int first, int second, double probability, byte[] packed) {
    List<CharSequence> levels = new ArrayList<>(packed.length / FIELD_BYTES);
    List<Float> weights = new ArrayList<>(packed.length / FIELD_BYTES);
    for (int at = 0; at < packed.length; at += FIELD_BYTES) {
      levels.add(LABELS.get(packed[at]));
      weights.add(Shorts.fromBytes(packed[at + 1], packed[at + 2]) / STEPS_PER_BIT);
    }
    return new MatchedPair(first, second, probability, levels, weights);
  }
}
