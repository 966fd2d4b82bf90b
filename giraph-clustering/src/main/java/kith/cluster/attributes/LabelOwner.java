package kith.cluster.attributes;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.BitSet;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.WorkerGraph;

/**
 * The whole {@link ValueCounts} of the labels that one slice owns. It hears who joins and leaves,
 * and sends the new counts to just the slices whose customers could choose that label.
 */
final class LabelOwner implements Serializable {
  private static final long serialVersionUID = 1;

  private final Int2ObjectOpenHashMap<Owned> owned = new Int2ObjectOpenHashMap<>();

  private static final class Owned implements Serializable {
    private static final long serialVersionUID = 1;

    final ValueCounts counts = new ValueCounts();
    final BitSet readers = new BitSet();
    boolean changed;
  }

  /** The slice that owns a label. */
  static int of(WorkerGraph graph, int label) {
    return label % graph.parts().count();
  }

  void update(Mailbox mail) {
    IntArrayList changed = new IntArrayList();
    for (AttributeMail.MemberChange change = new AttributeMail.MemberChange(mail);
        change.next(); ) {
      Owned entry = owned.computeIfAbsent(change.label, unused -> new Owned());
      entry.counts.count(change.values, change.joins ? 1 : -1);
      for (int i = 0; i < change.readers.size(); i++) {
        entry.readers.set(change.readers.getInt(i));
      }
      if (!entry.changed) {
        entry.changed = true;
        changed.add(change.label);
      }
    }
    for (int label : changed.toIntArray()) {
      Owned entry = owned.get(label);
      entry.changed = false;
      AttributeMail.LabelCounts.send(mail, entry.readers, label, entry.counts);
      if (entry.counts.size() == 0) {
        owned.remove(label);
      }
    }
  }

  /** Takes the slices' counts of links, and dissolves the communities that chance explains. */
  void testSignificance(Population population, double threshold, Mailbox mail) {
    Int2LongOpenHashMap inside = new Int2LongOpenHashMap(owned.size());
    Int2LongOpenHashMap all = new Int2LongOpenHashMap(owned.size());
    for (AttributeMail.LinkCount links = new AttributeMail.LinkCount(mail); links.next(); ) {
      inside.addTo(links.label, links.inside);
      all.addTo(links.label, links.all);
    }
    for (int label : owned.keySet().toIntArray()) {
      Owned entry = owned.get(label);
      double knit = closeKnit(entry.counts.size(), inside.get(label), all.get(label));
      if (!population.isBeyondChance(entry.counts, knit, threshold)) {
        entry.readers.stream().forEach(slice -> AttributeMail.Dissolution.send(mail, slice, label));
      }
    }
  }

  /**
   * From 0 to 1: the share of a community's links that stay inside, or the density of those beyond
   * the tree that any connected set has, if that is more. Links are counted in halves at both ends.
   */
  private static double closeKnit(double size, long inside, long all) {
    double density = (inside / 4.0 - (size - 1)) / (size * (size - 1) / 2);
    return Math.max((double) inside / all, density);
  }
}
