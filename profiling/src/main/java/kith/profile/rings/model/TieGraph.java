package kith.profile.rings.model;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import kith.core.collect.DisjointSets;
import kith.core.collect.IntLists;

/** Ties and the households that hold them, as a bipartite graph, and its parts that have cycles. */
final class TieGraph {
  /** The households of each tie, in rising order. */
  final IntLists holders;

  final IntLists tiesOf;

  TieGraph(List<Tie> ties) {
    Int2IntOpenHashMap places = new Int2IntOpenHashMap();
    ties.forEach(tie ->
        Arrays.stream(tie.holders()).forEach(holder -> places.putIfAbsent(holder, places.size())));
    DisjointSets households = new DisjointSets(places.size());
    for (Tie tie : ties) {
      for (int i = 0; i < tie.holders().length; i++) {
        households.union(
            places.get(tie.holders()[i]), places.get(tie.holders()[tie.households()[i]]));
      }
    }
    IntLists.Builder lists = new IntLists.Builder();
    for (Tie tie : ties) {
      lists.addList(
          IntArrayList.toList(
              Arrays.stream(tie.holders())
                  .map(holder -> households.find(places.get(holder)))
                  .sorted()
                  .distinct()));
    }
    holders = lists.build();
    tiesOf = holders.transpose(places.size());
  }

  private TieGraph(IntLists holders, int households) {
    this.holders = holders;
    tiesOf = holders.transpose(households);
  }

  /**
   * Only these ties, which must be in rising order, and their households. Both are numbered anew,
   * in the same order.
   */
  TieGraph only(IntList ties) {
    IntLists held = holders.select(ties);
    int[] households = Arrays.stream(held.values()).sorted().distinct().toArray();
    return new TieGraph(
        held.map(household -> Arrays.binarySearch(households, household)), households.length);
  }

  /**
   * The sets of ties that cross. Among these, each household can be reached from each other in two
   * ways, and not merely because one tie lies within another, as a team's does within its firm's.
   */
  List<IntList> cores(BitSet usable) {
    BitSet ties = (BitSet) usable.clone();
    ties.and(inCycles(ties).getOrDefault(-1, new BitSet()));
    BitSet nested = new BitSet();
    ties.stream().filter(tie -> onlyNests(tie, ties)).forEach(nested::set);
    ties.andNot(nested);
    Map<Integer, BitSet> cores = inCycles(ties);
    cores.remove(-1);
    return cores.values().stream()
        .<IntList>map(core -> IntArrayList.toList(core.stream()))
        .toList();
  }

  /**
   * How many independent cycles a core has. Households with just the same ties count as one,
   * because whatever made one hold those ties, such as an employer, made the others hold them too.
   * Two such households still close one cycle.
   */
  int cycles(IntList core) {
    IntSet own = new IntOpenHashSet(core);
    Set<IntList> kinds = new HashSet<>();
    for (int tie : core) {
      for (int household : holders.copy(tie)) {
        kinds.add(IntArrayList.toList(Arrays.stream(tiesOf.copy(household)).filter(own::contains)));
      }
    }
    return Math.max(1, kinds.stream().mapToInt(ties -> ties.size() - 1).sum() - core.size() + 1);
  }

  /**
   * Whether another of these ties has all its households. Of two equal ties, that holds for the
   * later.
   */
  boolean isWithinAnother(int tie, BitSet ties) {
    return overlaps(tie, ties).int2IntEntrySet().stream()
        .anyMatch(shared ->
            shared.getIntValue() == holders.size(tie)
                && (holders.size(shared.getIntKey()) > holders.size(tie)
                    || shared.getIntKey() < tie));
  }

  /** By tie, how many households it has in common with this one. */
  private Int2IntMap overlaps(int tie, BitSet ties) {
    Int2IntOpenHashMap common = new Int2IntOpenHashMap();
    for (int household : holders.copy(tie)) {
      Arrays.stream(tiesOf.copy(household))
          .filter(other -> other != tie && ties.get(other))
          .forEach(other -> common.addTo(other, 1));
    }
    return common;
  }

  private boolean onlyNests(int tie, BitSet ties) {
    return isWithinAnother(tie, ties)
        && overlaps(tie, ties).int2IntEntrySet().stream()
            .allMatch(shared ->
                shared.getIntValue()
                    == Math.min(holders.size(tie), holders.size(shared.getIntKey())));
  }

  /**
   * The ties of each 2-edge-connected component that has a cycle, by a number; and under -1, all of
   * them. Each edge outside a spanning forest closes a cycle, whose path is then contracted.
   */
  private Map<Integer, BitSet> inCycles(BitSet ties) {
    int count = holders.count();
    int[] parents = new int[count + tiesOf.count()];
    int[] depths = new int[parents.length];
    Arrays.fill(depths, -1);
    IntArrayList order = new IntArrayList();
    IntArrayList closing = new IntArrayList();
    for (int root = ties.nextSetBit(0); root >= 0; root = ties.nextSetBit(root + 1)) {
      int next = order.size();
      if (depths[root] < 0) {
        depths[root] = 0;
        parents[root] = -1;
        order.add(root);
      }
      for (; next < order.size(); next++) {
        int node = order.getInt(next);
        int[] neighbours =
            node < count
                ? Arrays.stream(holders.copy(node)).map(household -> count + household).toArray()
                : Arrays.stream(tiesOf.copy(node - count)).filter(ties::get).toArray();
        for (int neighbour : neighbours) {
          if (depths[neighbour] < 0) {
            depths[neighbour] = depths[node] + 1;
            parents[neighbour] = node;
            order.add(neighbour);
          } else if (depths[neighbour] > depths[node]) {
            closing.add(node);
            closing.add(neighbour);
          }
        }
      }
    }
    // The sets are of places in the search's order, so the root of each is its highest node.
    int[] places = new int[parents.length];
    IntStream.range(0, order.size()).forEach(place -> places[order.getInt(place)] = place);
    DisjointSets sets = new DisjointSets(order.size());
    BitSet joined = new BitSet();
    for (int i = 0; i < closing.size(); i += 2) {
      int a = sets.find(places[closing.getInt(i)]);
      int b = sets.find(places[closing.getInt(i + 1)]);
      while (a != b) {
        int lower = order.getInt(Math.max(a, b));
        joined.set(lower);
        joined.set(parents[lower]);
        sets.union(places[lower], places[parents[lower]]);
        a = sets.find(a);
        b = sets.find(b);
      }
    }
    Map<Integer, BitSet> components = new TreeMap<>();
    components.put(-1, joined.get(0, count));
    joined.get(0, count).stream()
        .forEach(tie ->
            components.computeIfAbsent(sets.find(places[tie]), unused -> new BitSet()).set(tie));
    return components;
  }
}
