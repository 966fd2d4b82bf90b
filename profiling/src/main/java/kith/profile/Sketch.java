package kith.profile;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntCollection;
import java.io.Serializable;
import java.util.ArrayList;
import kith.core.job.TextList;

/** Who holds which key in one community, and who is linked without a key: enough to draw it. */
final class Sketch implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each member as people may see it. */
  final TextList labels = new TextList();

  final ArrayList<Key> keys = new ArrayList<>();

  /** Two members and a link, for each pair that no key joins. */
  final IntArrayList pairs = new IntArrayList();

  private final Int2ObjectOpenHashMap<Key> smallKeys = new Int2ObjectOpenHashMap<>(0);

  record Key(int link, String label, double probability, IntCollection holders)
      implements Serializable {
    double strength() {
      return probability * holders.size() * (holders.size() - 1.0);
    }
  }

  void addKey(int link, String label, double probability, IntCollection holders) {
    keys.add(new Key(link, label, probability, holders));
  }

  /**
   * Adds why two members are linked. {@code key} tells small keys apart, and is negative for none.
   */
  void addReason(
      int key,
      int link,
      java.util.function.Supplier<String> label,
      double probability,
      int a,
      int b) {
    if (key < 0) {
      pairs.addElements(pairs.size(), new int[] {a, b, link});
      return;
    }
    if (!smallKeys.containsKey(key)) {
      addKey(link, label.get(), probability, new IntArraySet());
      smallKeys.put(key, keys.get(keys.size() - 1));
    }
    smallKeys.get(key).holders().add(a);
    smallKeys.get(key).holders().add(b);
  }
}
