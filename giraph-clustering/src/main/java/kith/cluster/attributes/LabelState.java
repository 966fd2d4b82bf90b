package kith.cluster.attributes;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import kith.cluster.components.Components;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.GhostUpdate;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.collect.IntLists;

/**
 * One slice's view of who is in which community, and of what those communities are like.
 *
 * <p>A round takes two supersteps. In one, customers {@link #move}. In the next, the labels' owners
 * {@link #tally} their members' values, and the round after begins with {@link #hear}.
 */
final class LabelState implements Serializable {
  static final int NONE = Components.NO_CLASS;

  private static final long serialVersionUID = 1;

  private final Slice slice;
  private final long[][] values;
  private final Population population;
  private final int[] labels;
  private final Int2ObjectOpenHashMap<CommunitySummary> summaries = new Int2ObjectOpenHashMap<>();
  private final CliqueLabels cliques = new CliqueLabels();
  private final LabelOwner owner = new LabelOwner();

  /** Nobody has a label yet. */
  LabelState(SliceAttributes customers) {
    slice = customers.slice();
    values = customers.values();
    population = customers.population();
    labels = new int[slice.sizeWithGhosts()];
    Arrays.fill(labels, NONE);
  }

  /** By index, ghosts too. Do not change them. */
  int[] labels() {
    return labels;
  }

  /** The own indexes with fellow members side by side, so that what they share stays cached. */
  int[] byLabel() {
    IntArrayList bins = new IntArrayList(slice.size());
    for (int index = 0; index < slice.size(); index++) {
      bins.add((labels[index] + 1) % slice.size());
    }
    return IntLists.positions(slice.size(), bins).values();
  }

  CommunitySummary summary(int label) {
    return summaries.get(label);
  }

  CliqueLabels.Listing ofClique(int clique) {
    return cliques.of(clique);
  }

  /** Gives own customers, by index, new labels, and tells everyone concerned. */
  void move(WorkerGraph graph, Mailbox mail, Assignments moves) {
    int[] everySlice = IntStream.range(0, graph.parts().count()).toArray();
    for (int i = 0; i < moves.size(); i++) {
      int index = moves.customer(i);
      int[] ownCliques = slice.cliques(graph, index);
      count(graph, mail, index, ownCliques, -1, new int[0]);
      labels[index] = moves.label(i);
      count(
          graph,
          mail,
          index,
          ownCliques,
          1,
          ownCliques.length > 0 ? everySlice : slice.slicesThatSee(index));
      slice.publish(mail, index, labels[index]);
    }
    cliques.send(graph, mail);
  }

  private void count(
      WorkerGraph graph, Mailbox mail, int index, int[] ownCliques, int sign, int[] readers) {
    int label = labels[index];
    if (label == NONE) {
      return;
    }
    AttributeMail.MemberChange.send(
        mail, LabelOwner.of(graph, label), label, sign > 0, values[index], readers);
    for (int clique : ownCliques) {
      cliques.count(clique, label, sign);
    }
  }

  void tally(Mailbox mail) {
    for (GhostUpdate move = new GhostUpdate(mail); move.next(); ) {
      labels[slice.indexOf(move.customer)] = move.label;
    }
    owner.update(mail);
    cliques.update(mail);
  }

  void hear(Mailbox mail) {
    cliques.hear(mail);
    for (AttributeMail.LabelCounts news = new AttributeMail.LabelCounts(mail); news.next(); ) {
      if (news.counts.size() == 0) {
        summaries.remove(news.label);
      } else {
        summaries.put(news.label, new CommunitySummary(news.counts, population));
      }
    }
  }

  /**
   * Counts each community's links, for its owner to {@link #testSignificance} in the next
   * superstep. A clique counts as one link of each member, and as half inside, since a segment of
   * an agent's book is no worse for a larger book.
   */
  void countLinks(WorkerGraph graph, Mailbox mail) {
    Int2LongOpenHashMap inside = new Int2LongOpenHashMap();
    Int2LongOpenHashMap all = new Int2LongOpenHashMap();
    IntLists neighbours = slice.neighbours();
    for (int index = 0; index < slice.size(); index++) {
      int label = labels[index];
      if (label != NONE) {
        int ownCliques = slice.cliques(graph, index).length;
        long same = 0;
        for (int i = neighbours.start(index), end = neighbours.end(index); i < end; i++) {
          same += labels[neighbours.at(i)] == label ? 1 : 0;
        }
        inside.addTo(label, 2 * same + ownCliques);
        all.addTo(label, 2L * (neighbours.size(index) + ownCliques));
      }
    }
    for (int label : all.keySet().toIntArray()) {
      AttributeMail.LinkCount.send(
          mail, LabelOwner.of(graph, label), label, inside.get(label), all.get(label));
    }
  }

  void testSignificance(double threshold, Mailbox mail) {
    owner.testSignificance(population, threshold, mail);
  }

  /** The moves that empty the communities that failed that test in the last superstep. */
  Assignments evictions(Mailbox mail) {
    IntSet dissolved = new IntOpenHashSet();
    for (AttributeMail.Dissolution news = new AttributeMail.Dissolution(mail); news.next(); ) {
      dissolved.add(news.label);
    }
    Assignments moves = new Assignments();
    for (int index = 0; index < slice.size(); index++) {
      if (dissolved.contains(labels[index])) {
        moves.add(index, NONE);
      }
    }
    return moves;
  }
}
