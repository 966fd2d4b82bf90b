package kith.profile.gather;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntCollection;
import java.io.Serializable;
import java.util.ArrayList;
import kith.core.collect.TextList;

/** Who holds which key in one community, and who is linked without a key: enough to draw it. */
public final class KeyGraph implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each member as people may see it. */
  public final TextList labels = new TextList();

  /** Each member's rank among the leads; 0 for one who is not marked. */
  public final IntArrayList leadRanks = new IntArrayList();

  /** Whether the report lists one of the members as a lead. */
  public final boolean hasNamedLead;

  public final ArrayList<Key> keys = new ArrayList<>();

  /** Two members and a link, for each pair that no key joins. */
  public final IntArrayList pairs = new IntArrayList();

  private final Int2ObjectOpenHashMap<Key> smallKeys = new Int2ObjectOpenHashMap<>(0);

  public record Key(int link, String label, double probability, IntCollection holders)
      implements Serializable {
    public double strength() {
      return probability * holders.size() * (holders.size() - 1.0);
    }
  }

  KeyGraph(boolean hasNamedLead) {
    this.hasNamedLead = hasNamedLead;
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

  /**
   * The report draws this many of the largest communities, and those with a known case or a lead.
   */
  public static final int LARGEST_SHOWN = 1000;
}
