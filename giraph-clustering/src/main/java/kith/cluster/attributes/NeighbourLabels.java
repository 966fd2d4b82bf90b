package kith.cluster.attributes;

import static kith.cluster.attributes.LabelState.NONE;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.cluster.tally.LabelScores;
import kith.core.collect.IntLists;

/** Finds the labels around a customer and weighs its links to each. It serves one superstep. */
final class NeighbourLabels {
  /** The weight of one ordinary link. Weights are whole, so they add up the same in any order. */
  private static final int LINK = 16;

  /**
   * A clique offers so many of its commonest labels, and as many for each value of the customer
   * that is some label's signature. Each member trying all labels would be quadratic.
   */
  private static final int PER_CLIQUE = 4;

  private final WorkerGraph graph;
  private final Slice slice;
  private final long[][] values;
  private final LabelState state;
  private final LabelScores links = new LabelScores();
  private int[] nearLabels = IntArrays.EMPTY_ARRAY;

  /** For each clique met so far, its rarer labels by signature. */
  private final Int2ObjectOpenHashMap<Long2ObjectOpenHashMap<IntArrayList>> indexes =
      new Int2ObjectOpenHashMap<>();

  NeighbourLabels(WorkerGraph graph, SliceAttributes customers, LabelState state) {
    this.graph = graph;
    this.slice = customers.slice();
    this.values = customers.values();
    this.state = state;
  }

  /** The result holds until the next call. */
  LabelScores around(int index) {
    int[] labels = state.labels();
    IntLists neighbours = slice.neighbours();
    int[] cliques = slice.cliques(graph, index);

    links.clear();
    int degree = neighbours.size(index);
    nearLabels = IntArrays.grow(nearLabels, degree, 0);
    // In a loop without branches, the reads wait for memory together and not in turn.
    for (int i = 0, start = neighbours.start(index); i < degree; i++) {
      nearLabels[i] = labels[neighbours.at(start + i)];
    }
    for (int i = 0; i < degree; i++) {
      if (nearLabels[i] != NONE) {
        links.add(nearLabels[i], LINK);
      }
    }
    for (int clique : cliques) {
      addClique(clique, labels[index], values[index]);
    }
    return links;
  }

  private void addClique(int clique, int own, long[] ownValues) {
    CliqueLabels.Listing listing = state.ofClique(clique);
    for (int i = 0; i < Math.min(PER_CLIQUE, listing.labels().length); i++) {
      offer(listing, listing.labels()[i], own);
    }
    if (listing.labels().length > PER_CLIQUE) {
      Long2ObjectOpenHashMap<IntArrayList> bySignature =
          indexes.computeIfAbsent(clique, unused -> index(listing.labels()));
      for (long value : ownValues) {
        IntArrayList labels = bySignature.get(value);
        for (int i = 0; labels != null && i < labels.size(); i++) {
          offer(listing, labels.getInt(i), own);
        }
      }
    }
    // A label too rare to be listed may still have another holder.
    int fellows = listing.holders().getOrDefault(own, 2) - 1;
    if (own != NONE && fellows > 0) {
      links.add(own, throughClique(fellows));
    }
  }

  private void offer(CliqueLabels.Listing listing, int label, int own) {
    if (label != own) {
      links.add(label, throughClique(listing.holders().get(label)));
    }
  }

  /** A big key says less than as many single links: in full, one label would take the whole key. */
  private static long throughClique(int holders) {
    return (long) (LINK * Math.sqrt(holders));
  }

  private Long2ObjectOpenHashMap<IntArrayList> index(int[] commonestFirst) {
    Long2ObjectOpenHashMap<IntArrayList> bySignature = new Long2ObjectOpenHashMap<>();
    for (int i = PER_CLIQUE; i < commonestFirst.length; i++) {
      IntArrayList labels =
          bySignature.computeIfAbsent(
              state.summary(commonestFirst[i]).signature(), unused -> new IntArrayList(PER_CLIQUE));
      if (labels.size() < PER_CLIQUE) {
        labels.add(commonestFirst[i]);
      }
    }
    return bySignature;
  }
}
