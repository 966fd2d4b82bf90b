package kith.cluster.attributes;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.WorkerGraph;

/** How many members of each clique of big keys hold each label, without listing its edges. */
final class CliqueLabels implements Serializable {
  private static final long serialVersionUID = 1;

  /** Every slice hears of this many of a clique's labels, the commonest. */
  private static final int LISTED = 1024;

  private static final Listing EMPTY = new Listing(new int[0], new Int2IntOpenHashMap(0));

  /** By clique and label, what this slice has not sent yet. */
  private final Long2IntOpenHashMap changes = new Long2IntOpenHashMap();

  /** The whole counts of the cliques that this slice owns. */
  private final Int2ObjectOpenHashMap<Int2IntOpenHashMap> kept = new Int2ObjectOpenHashMap<>();

  private final Int2ObjectOpenHashMap<Listing> listings = new Int2ObjectOpenHashMap<>();

  /** A clique's labels, the commonest first, and their holders in it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Listing(int[] labels, Int2IntOpenHashMap holders) implements Serializable {}

  Listing of(int clique) {
    return listings.getOrDefault(clique, EMPTY);
  }

  void count(int clique, int label, int sign) {
    changes.addTo((long) clique << 32 | label, sign);
  }

  /**
   * Sends this slice's changes to the cliques' owners, who {@link #update} in the next superstep.
   */
  void send(WorkerGraph graph, Mailbox mail) {
    changes
        .long2IntEntrySet()
        .fastForEach(change -> {
          int clique = (int) (change.getLongKey() >> 32);
          AttributeMail.CliqueChange.send(
              mail,
              clique % graph.parts().count(),
              clique,
              (int) change.getLongKey(),
              change.getIntValue());
        });
    changes.clear();
    changes.trim();
  }

  /**
   * As their owner, lists anew the cliques that changed, for all to {@link #hear} in the next
   * superstep.
   */
  void update(Mailbox mail) {
    IntOpenHashSet changed = new IntOpenHashSet();
    for (AttributeMail.CliqueChange change = new AttributeMail.CliqueChange(mail);
        change.next(); ) {
      Int2IntOpenHashMap holders =
          kept.computeIfAbsent(change.clique, unused -> new Int2IntOpenHashMap());
      if (holders.addTo(change.label, change.members) == -change.members) {
        holders.remove(change.label);
      }
      changed.add(change.clique);
    }
    for (int clique : changed.toIntArray()) {
      Int2IntOpenHashMap holders = kept.get(clique);
      int[] labels = holders.keySet().toIntArray();
      int[] rarity = new int[labels.length];
      for (int i = 0; i < labels.length; i++) {
        rarity[i] = -holders.get(labels[i]);
      }
      IntArrays.radixSort(rarity, labels);
      AttributeMail.CliqueListing.send(
          mail, clique, Arrays.copyOf(labels, Math.min(LISTED, labels.length)), holders);
    }
  }

  void hear(Mailbox mail) {
    for (AttributeMail.CliqueListing news = new AttributeMail.CliqueListing(mail); news.next(); ) {
      listings.put(news.clique, new Listing(news.labels, news.holders));
    }
  }
}
