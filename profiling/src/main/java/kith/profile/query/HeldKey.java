package kith.profile.query;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import java.util.Comparator;
import kith.core.Masking;
import kith.core.avro.DroppedKey;
import kith.core.avro.Reason;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.collect.Bytes;
import kith.core.network.Groups;
import org.jspecify.annotations.Nullable;

/**
 * A key that several customers hold.
 *
 * @param id tells it from every other key of its network
 * @param dropped why it links nobody, in words; null if it does
 */
public record HeldKey(
    String id, int link, String label, double probability, int holders, @Nullable String dropped) {
  static final char BIG = 'b';
  static final char DROPPED = 'd';

  /** Those that count come first, and of those the rarest. */
  public static final Comparator<HeldKey> ORDER =
      Comparator.<HeldKey, Boolean>comparing(key -> key.dropped != null)
          .thenComparingInt(HeldKey::holders)
          .thenComparingInt(HeldKey::link)
          .thenComparing(HeldKey::label)
          .thenComparing(HeldKey::id);

  public static HeldKey big(Groups groups, int key, String label) {
    return new HeldKey(
        "" + BIG + key,
        groups.link(key),
        label,
        groups.keyProbability(key),
        groups.holders(key),
        null);
  }

  /** Null if the reason is no key. */
  public static @Nullable HeldKey small(Reason reason) {
    String label = Masking.storedLabel(reason.getLabel().toString());
    return label.isEmpty()
        ? null
        : new HeldKey(
            "s"
                + Joiner.on('_')
                    .join(
                        reason.getLink(),
                        reason.getFirstHolder(),
                        Integer.toHexString(reason.getHolderHash()),
                        Integer.toHexString(label.hashCode())),
            reason.getLink(),
            label,
            reason.getProbability(),
            reason.getHolders(),
            null);
  }

  public static HeldKey dropped(DroppedKey key) {
    String why =
        switch (key.getCause().toString()) {
          case "ignored" -> "it is on the link's ignore list";
          case "form" -> "it looks made up, or is no private address or number";
          case "holders" -> "too many customers hold it";
          case "weight" -> "its weight is below the link's floor";
          default -> "the link's probability is 0";
        };
    return new HeldKey(
        "" + DROPPED + key.getKey(),
        key.getLink(),
        key.getLabel().toString(),
        0,
        key.getHolders(),
        why);
  }

  /** Whether its holders are listed by the network's edges. They are then few. */
  public boolean isSmall() {
    return id.charAt(0) != BIG && id.charAt(0) != DROPPED;
  }

  public void write(Packer out) {
    out.putText(Bytes.of(id))
        .putSmall(link)
        .putText(Bytes.of(label))
        .putWeight(probability)
        .putSmall(holders)
        .putText(Bytes.of(Strings.nullToEmpty(dropped)));
  }

  public static HeldKey read(Unpacker in) {
    Bytes text = new Bytes();
    return new HeldKey(
        in.getText(text).toString(),
        in.getSmall(),
        in.getText(text).toString(),
        in.getWeight(),
        in.getSmall(),
        Strings.emptyToNull(in.getText(text).toString()));
  }
}
