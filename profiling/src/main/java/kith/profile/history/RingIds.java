package kith.profile.history;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.ImmutableLongArray;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import kith.core.avro.RingProfile;
import kith.core.stage.Profiles;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The ids that rings keep from run to run, by the rule for communities.
 *
 * @param ids by rank
 * @param previousSizes 0 for a new ring; empty if there is no run to compare with
 */
public record RingIds(ImmutableLongArray ids, ImmutableIntArray previousSizes, long next) {
  /** {@code rings} has each one's members, by rank. */
  public static RingIds of(
      Configuration conf, List<List<String>> rings, @Nullable Previous previous)
      throws IOException {
    if (previous == null || !previous.has(Profiles.RINGS)) {
      return new RingIds(
          ImmutableLongArray.copyOf(LongStream.rangeClosed(1, rings.size())),
          ImmutableIntArray.of(),
          rings.size() + 1L);
    }
    ListMultimap<String, Integer> oldRingsOf = ArrayListMultimap.create();
    Int2IntMap oldSizes = new Int2IntOpenHashMap();
    Int2IntMap reported = new Int2IntOpenHashMap();
    previous
        .profiles()
        .files()
        .readAll(
            conf,
            Profiles.RINGS,
            new RingProfile(),
            ring -> {
              ring.getMembers()
                  .forEach(member -> oldRingsOf.put(member.toString(), ring.getRing()));
              oldSizes.put(ring.getRing(), ring.getMembers().size());
              Integer before = ring.getPreviousSize();
              reported.put(
                  ring.getRing(),
                  previous.isRepeat() && before != null ? before : ring.getMembers().size());
            });
    List<Overlap> overlaps = new ArrayList<>();
    for (int rank = 1; rank <= rings.size(); rank++) {
      Multiset<Integer> shared = HashMultiset.create();
      rings.get(rank - 1).forEach(member -> shared.addAll(oldRingsOf.get(member)));
      for (int old : shared.elementSet()) {
        overlaps.add(
            new Overlap(
                old, oldSizes.get(old), rank, rings.get(rank - 1).size(), shared.count(old)));
      }
    }
    overlaps.removeIf(overlap -> !overlap.qualifies());
    long[] ids = new long[rings.size()];
    Fate.decide(
        overlaps,
        (fate, overlap) -> {
          if (fate == Fate.CONTINUES) {
            ids[overlap.rank() - 1] = overlap.old();
          }
        });
    long next = previous.nextRing();
    for (int place = 0; place < ids.length; place++) {
      ids[place] = ids[place] != 0 ? ids[place] : next++;
    }
    return new RingIds(
        ImmutableLongArray.copyOf(ids),
        ImmutableIntArray.copyOf(Arrays.stream(ids).mapToInt(id -> reported.get((int) id))),
        next);
  }
}
