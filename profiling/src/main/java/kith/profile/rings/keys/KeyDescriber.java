package kith.profile.rings.keys;

import it.unimi.dsi.fastutil.ints.Int2ObjectArrayMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import kith.core.collect.DisjointSets;
import kith.profile.leads.Cleared;
import kith.profile.rings.model.SharedKey;
import org.jspecify.annotations.Nullable;

/** Makes a {@link SharedKey} of a key's holders and their other keys. */
final class KeyDescriber {
  /**
   * A firm's phone and its account have the same holders, but for a few slips. So a key is the echo
   * of a larger one that has this part of its holders.
   */
  private static final double ECHO = 0.75;

  /** That is, unless it has less than this part of the larger one's. */
  private static final double LEAST_ECHO = 0.4;

  /** The cleared ties that it has met. */
  final LongSet clearedPairs = new LongOpenHashSet();

  private final BigKeys big;
  private final Cleared cleared;

  /** A holder, and the ids, links and numbers of holders of its keys. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Member(int customer, String caseName, int group, long[] keys, int[] links, int[] sizes) {}

  /** {@code isEcho} says that a larger key, or an equal one of an earlier link, stands for it. */
  record Description(SharedKey key, boolean isEcho) {}

  /** Another key that some of the holders have. */
  private static final class Other {
    final int link;
    final int size;
    final int firstPlace;
    int common;

    Other(int link, int size, int firstPlace) {
      this.link = link;
      this.size = size;
      this.firstPlace = firstPlace;
    }
  }

  KeyDescriber(BigKeys big, Cleared cleared) {
    this.big = big;
    this.cleared = cleared;
  }

  Description describe(long id, int link, String label, List<Member> members) {
    members.sort(Comparator.comparingInt(Member::customer));
    int size = members.size();
    int[] holders = new int[size];
    List<String> caseNames = new ArrayList<>(size);
    Long2ObjectOpenHashMap<Other> others = new Long2ObjectOpenHashMap<>();
    Int2ObjectArrayMap<DisjointSets> circles = new Int2ObjectArrayMap<>();
    for (int place = 0; place < size; place++) {
      Member member = members.get(place);
      holders[place] = member.customer;
      caseNames.add(member.caseName);
      for (int i = 0; i < member.keys.length; i++) {
        Other other = others.get(member.keys[i]);
        if (other == null) {
          other = new Other(member.links[i], member.sizes[i], place);
          others.put(member.keys[i], other);
        } else if (member.keys[i] != id && other.size <= SharedKey.MAX_HOUSEHOLD) {
          circles
              .computeIfAbsent(other.link, unused -> new DisjointSets(size))
              .union(other.firstPlace, place);
        }
        other.common++;
      }
    }
    others.remove(id);
    boolean isEcho = false;
    BitSet echoes = new BitSet();
    for (Other other : others.values()) {
      if (other.link != link && areEchoes(size, other.size, other.common)) {
        echoes.set(other.link);
        isEcho |= other.size > size || (other.size == size && other.link < link);
      }
    }
    List<SharedKey.Circle> grouped = new ArrayList<>(circles.size());
    circles.forEach((other, sets) -> grouped.add(new SharedKey.Circle(other, roots(sets, size))));
    return new Description(
        new SharedKey(
            link,
            label,
            holders,
            caseNames,
            grouped,
            clearedAmong(holders),
            contexts(link, members),
            echoes.stream().toArray()),
        isEcho);
  }

  private static boolean areEchoes(int size, int other, int common) {
    int larger = Math.max(size, other);
    return common >= Math.min(3, larger)
        && common >= ECHO * Math.min(size, other)
        && common >= LEAST_ECHO * larger;
  }

  private static int[] roots(DisjointSets sets, int size) {
    int[] roots = new int[size];
    Arrays.setAll(roots, sets::find);
    return roots;
  }

  private int @Nullable [] clearedAmong(int[] holders) {
    DisjointSets sets = null;
    for (int place = 0; place < holders.length && !cleared.ties().isEmpty(); place++) {
      for (int other : cleared.ties().get(holders[place])) {
        int found = Arrays.binarySearch(holders, other);
        if (found >= 0) {
          sets = sets == null ? new DisjointSets(holders.length) : sets;
          sets.union(place, found);
          clearedPairs.add(Cleared.pair(holders[place], other));
        }
      }
    }
    return sets == null ? null : roots(sets, holders.length);
  }

  /** Big keys are numbered by link, so sorting brings each link's together. */
  private List<SharedKey.Context> contexts(int ownLink, List<Member> members) {
    IntArrayList held = new IntArrayList();
    members.forEach(member -> held.addElements(held.size(), big.smallestOf(member.group)));
    held.unstableSort(null);
    List<SharedKey.Context> contexts = new ArrayList<>();
    for (int start = 0, end = 0; start < held.size(); start = end) {
      while (end < held.size() && held.getInt(end) == held.getInt(start)) {
        end++;
      }
      SharedKey.Context found = new SharedKey.Context(big.link(held.getInt(start)), end - start);
      int last = contexts.size() - 1;
      if (found.holders() < 2 || found.link() == ownLink) {
        continue;
      }
      if (last < 0 || contexts.get(last).link() != found.link()) {
        contexts.add(found);
      } else if (contexts.get(last).holders() < found.holders()) {
        contexts.set(last, found);
      }
    }
    return contexts;
  }
}
