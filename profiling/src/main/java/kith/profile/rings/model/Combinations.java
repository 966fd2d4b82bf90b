package kith.profile.rings.model;

import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.math.DoubleMath;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntMaps;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.collect.DisjointSets;
import kith.profile.leads.FlagSurprise;

/**
 * Finds big keys of three links, such as a garage, a doctor and a lawyer, that far more customers
 * hold together than chance gives. Among the holders of one, the other two should be independent.
 * That fails innocently where two of them go together, as an agent and a town do, so it must fail
 * from the side of each of the three.
 */
public final class Combinations {
  /** A larger key is too common to matter. */
  public static final int MAX_HOLDERS = 20_000;

  /** Of a customer's big keys, only so many of the smallest are combined. */
  public static final int MAX_KEYS = 12;

  private static final int LEAST_HOLDERS = 5;
  private static final double LEAST_BITS = 10;

  /** One that luck gives more often than this is not worth a look, whatever else is known. */
  private static final double LEAST_SURPRISE = -6;

  private Combinations() {}

  /**
   * Three keys, as the holders of one of them see it.
   *
   * @param bits -log2 of the chance of so many holders
   */
  public record Vote(List<Integer> keys, List<Integer> holders, double bits)
      implements Serializable {}

  /**
   * {@code others} has each customer's big keys of other links, in rising order. Returns how many
   * it tested.
   */
  public static int vote(
      IntUnaryOperator linkOf,
      int key,
      int holders,
      IntList customers,
      List<int[]> others,
      List<Vote> votes) {
    Int2IntOpenHashMap singles = new Int2IntOpenHashMap();
    Long2IntOpenHashMap pairs = new Long2IntOpenHashMap(others.size());
    for (int[] own : others) {
      for (int i = 0; i < own.length; i++) {
        singles.addTo(own[i], 1);
        for (int j = i + 1; j < own.length; j++) {
          if (linkOf.applyAsInt(own[i]) != linkOf.applyAsInt(own[j])) {
            pairs.addTo((long) own[i] << Integer.SIZE | own[j], 1);
          }
        }
      }
    }
    for (Long2IntMap.Entry pair : Long2IntMaps.fastIterable(pairs)) {
      int count = pair.getIntValue();
      int a = (int) (pair.getLongKey() >> Integer.SIZE);
      int b = (int) pair.getLongKey();
      double bits =
          count < LEAST_HOLDERS
                  || count > SharedKey.MAX_HOLDERS
                  || (long) count * holders <= (long) singles.get(a) * singles.get(b)
              ? 0
              : new FlagSurprise(holders, singles.get(a)).of(singles.get(b), count)
                  * DoubleMath.log2(10);
      if (bits >= LEAST_BITS) {
        votes.add(
            new Vote(
                Stream.of(key, a, b).sorted().toList(),
                IntStream.range(0, others.size())
                    .filter(i -> Ints.contains(others.get(i), a) && Ints.contains(others.get(i), b))
                    .map(customers::getInt)
                    .sorted()
                    .boxed()
                    .toList(),
                bits));
      }
    }
    return pairs.size();
  }

  /** Those with all three votes, each with its weakest. */
  public static List<Vote> unanimous(List<Vote> votes) {
    return Multimaps.index(votes, Vote::keys).asMap().values().stream()
        .filter(three -> three.size() == 3)
        .map(three -> Collections.min(three, Comparator.comparingDouble(Vote::bits)))
        .toList();
  }

  /** A combination whose holders are of enough households, with the place of each one's first. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Meeting(List<Integer> keys, int[] holders, int[] households, double bits)
      implements Serializable {}

  /**
   * Relatives go to the same places anyway, so each household counts once. What so many tests give
   * by luck is taken off.
   *
   * @param relatives for a customer, others of the same household
   */
  public static List<Meeting> ofStrangers(
      List<Vote> votes, SetMultimap<Integer, Integer> relatives, long tests) {
    double luck = DoubleMath.log2(Math.max(1, tests / 3.0));
    List<Meeting> meetings = new ArrayList<>();
    for (Vote vote : votes) {
      int size = vote.holders.size();
      DisjointSets sets = new DisjointSets(size);
      for (int place = 0; place < size; place++) {
        for (int other :
            Sets.filter(relatives.get(vote.holders.get(place)), vote.holders::contains)) {
          sets.union(place, vote.holders.indexOf(other));
        }
      }
      int[] roots = IntStream.range(0, size).map(sets::find).toArray();
      long households = Arrays.stream(roots).distinct().count();
      double bits = vote.bits * households / size - luck;
      if (households >= LEAST_HOLDERS && bits > LEAST_SURPRISE) {
        meetings.add(new Meeting(vote.keys, Ints.toArray(vote.holders), roots, bits));
      }
    }
    return meetings;
  }
}
