package kith.cluster.swarm;

import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import kith.cluster.bsp.Phase;
import kith.cluster.bsp.Post;
import kith.cluster.bsp.Slice;
import kith.cluster.bsp.World;
import kith.core.network.Groups;
import kith.core.network.IntLists;
import kith.core.network.ValueSets;
import org.jspecify.annotations.Nullable;

/**
 * Passes strings along the network. A customer keeps the best-ranked strings on offer that it fits,
 * except one that mostly repeats a better one. So a community's many spellings give way to one,
 * while a customer who is alike to two circles for different reasons keeps both.
 */
final class Spreading implements Phase {
  static final int NONE = -1;

  private static final long serialVersionUID = 1;

  /** Customer, and its strings. */
  private static final int CHANGES = 2;

  /** Clique, string. */
  private static final int CLIQUE_OFFERS = 3;

  /** A big key passes on only its best strings; each holder trying all would be quadratic. */
  private static final int OFFERS_PER_CLIQUE = 32;

  /**
   * A string need not travel farther than this. Stopping early only leaves a community in pieces.
   */
  private static final int MAX_ROUNDS = 30;

  private final Swarm swarm;
  private final Slice slice;
  private final long[][] values;
  private final long[][] catalogue;

  /**
   * For each customer and ghost, {@code swarm.overlap()} cluster ids in rising order, then NONE.
   */
  private final int[] held;

  /** The positions in {@link #held} whose string is new since the last round. */
  private final BitSet fresh = new BitSet();

  private final BitSet offered = new BitSet();
  private final Int2ObjectOpenHashMap<IntAVLTreeSet> ofClique = new Int2ObjectOpenHashMap<>();
  private int round;

  Spreading(Swarm swarm, Slice slice, long[][] values, long[][] catalogue) {
    this.swarm = swarm;
    this.slice = slice;
    this.values = values;
    this.catalogue = catalogue;
    held = new int[slice.sizeWithGhosts() * swarm.overlap()];
    Arrays.fill(held, NONE);
  }

  @Override
  public Phase step(World world, Post post) {
    int[] changes = post.received(CHANGES);
    for (int i = 0; i < changes.length; i += 1 + swarm.overlap()) {
      hold(slice.indexOf(changes[i]), changes, i + 1);
    }
    if (round > 0 && (!post.anyoneWasBusy() || round == MAX_ROUNDS)) {
      return Overlaps.start(slice, held, swarm.overlap(), post);
    }
    IntLists found = findings(post.received(Flying.FINDINGS));
    IntSet busyCliques = hearCliques(post.received(CLIQUE_OFFERS));
    IntArrayList decisions = new IntArrayList();
    IntArrayList offers = new IntArrayList();
    for (int index = 0; index < slice.size(); index++) {
      offers.clear();
      offers.addElements(0, found.values(), found.start(index), found.size(index));
      addNeighboursOffers(index, offers);
      addCliqueOffers(world, index, busyCliques, offers);
      int[] choice = offers.isEmpty() ? null : choose(index, offers);
      if (choice != null) {
        decisions.add(index);
        decisions.addElements(decisions.size(), choice);
      }
    }
    fresh.clear();
    offered.clear();
    apply(world, post, decisions.toIntArray());
    round++;
    return this;
  }

  private IntLists findings(int[] records) {
    IntArrayList owners = new IntArrayList();
    IntArrayList strings = new IntArrayList();
    for (int i = 0; i < records.length; i += 2) {
      owners.add(slice.indexOf(records[i]));
      strings.add(records[i + 1]);
    }
    return IntLists.of(slice.size(), owners, strings);
  }

  /** Returns the cliques whose best strings changed. */
  private IntSet hearCliques(int[] records) {
    IntSet changed = new IntOpenHashSet();
    for (int i = 0; i < records.length; i += 2) {
      IntAVLTreeSet best = ofClique.computeIfAbsent(records[i], unused -> new IntAVLTreeSet());
      if (wouldKeep(best, records[i + 1])) {
        best.add(records[i + 1]);
        changed.add(records[i]);
        if (best.size() > OFFERS_PER_CLIQUE) {
          best.remove(best.lastInt());
        }
      }
    }
    return changed;
  }

  private static boolean wouldKeep(@Nullable IntSortedSet best, int string) {
    return best == null
        || (!best.contains(string) && (best.size() < OFFERS_PER_CLIQUE || string < best.lastInt()));
  }

  private void addNeighboursOffers(int index, IntArrayList offers) {
    IntLists neighbours = slice.neighbours();
    int overlap = swarm.overlap();
    for (int i = neighbours.start(index), end = offered.get(index) ? neighbours.end(index) : 0;
        i < end;
        i++) {
      for (int place = neighbours.at(i) * overlap, last = place + overlap;
          place < last && held[place] != NONE;
          place++) {
        if (fresh.get(place)) {
          offers.add(held[place]);
        }
      }
    }
  }

  private void addCliqueOffers(World world, int index, IntSet busyCliques, IntArrayList offers) {
    if (slice.group(index) != Groups.NONE && !busyCliques.isEmpty()) {
      for (int clique : world.cover().cliquesOfGroup().copy(slice.group(index))) {
        if (busyCliques.contains(clique)) {
          offers.addAll(ofClique.get(clique));
        }
      }
    }
  }

  /** The customer's new strings, or null if they are the old ones. */
  private int @Nullable [] choose(int index, IntArrayList offers) {
    int overlap = swarm.overlap();
    for (int place = index * overlap;
        place < (index + 1) * overlap && held[place] != NONE;
        place++) {
      offers.add(held[place]);
    }
    int[] sorted = offers.elements();
    Arrays.sort(sorted, 0, offers.size());
    int[] choice = new int[overlap];
    Arrays.fill(choice, NONE);
    List<long[]> reasons = new ArrayList<>(overlap);
    for (int i = 0; i < offers.size() && reasons.size() < overlap; i++) {
      if ((i == 0 || sorted[i] != sorted[i - 1])
          && ValueSets.dice(values[index], catalogue[sorted[i]]) >= swarm.threshold()) {
        long[] reason = ValueSets.shared(values[index], catalogue[sorted[i]]);
        if (!repeats(reason, reasons)) {
          choice[reasons.size()] = sorted[i];
          reasons.add(reason);
        }
      }
    }
    return Arrays.equals(choice, 0, overlap, held, index * overlap, (index + 1) * overlap)
        ? null
        : choice;
  }

  private static boolean repeats(long[] reason, List<long[]> better) {
    for (long[] other : better) {
      if (2 * ValueSets.countShared(reason, other) >= Math.min(reason.length, other.length)) {
        return true;
      }
    }
    return false;
  }

  private void apply(World world, Post post, int[] decisions) {
    int overlap = swarm.overlap();
    LongSet announced = new LongOpenHashSet();
    for (int i = 0; i < decisions.length; i += 1 + overlap) {
      int index = decisions[i];
      hold(index, decisions, i + 1);
      slice.publish(
          post,
          CHANGES,
          index,
          IntArrayList.wrap(Arrays.copyOfRange(decisions, i + 1, i + 1 + overlap)));
      post.stayBusy();
      for (int clique :
          slice.group(index) == Groups.NONE
              ? new int[0]
              : world.cover().cliquesOfGroup().copy(slice.group(index))) {
        for (int place = index * overlap; place < (index + 1) * overlap; place++) {
          if (fresh.get(place)
              && wouldKeep(ofClique.get(clique), held[place])
              && announced.add((long) clique << 32 | held[place])) {
            Post.add(post.toAll(CLIQUE_OFFERS), clique, held[place]);
          }
        }
      }
    }
  }

  private void hold(int index, int[] strings, int from) {
    int overlap = swarm.overlap();
    int[] before = Arrays.copyOfRange(held, index * overlap, (index + 1) * overlap);
    for (int slot = 0; slot < overlap; slot++) {
      held[index * overlap + slot] = strings[from + slot];
      fresh.set(
          index * overlap + slot,
          strings[from + slot] != NONE && !Ints.contains(before, strings[from + slot]));
    }
    for (int i = slice.neighbours().start(index); i < slice.neighbours().end(index); i++) {
      offered.set(slice.neighbours().at(i));
    }
  }
}
