package kith.profile.digest;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Ordering;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import kith.core.Masking;
import kith.core.avro.CommunityProfile;
import kith.profile.centrality.Measures;
import kith.profile.gather.Community;
import kith.profile.gather.KeyGraph;

/**
 * What the report shows of one community: its known cases, leads and most central members, and the
 * keys among them.
 *
 * @param keyCount all keys that two or more of its members share
 */
record CommunityDetail(
    int rank,
    long id,
    int size,
    long edges,
    int diameter,
    double centralization,
    boolean exact,
    String links,
    String pattern,
    int flagged,
    double surprise,
    List<String> totals,
    boolean hasNamedLead,
    int keyCount,
    Picture picture) {
  /** The report shows this many of the communities with the most surprising flags. */
  static final int FLAGGED_SHOWN = 300;

  /** So many of the strongest keys are listed, whoever holds them. */
  private static final int STRONGEST_KEYS = 30;

  private static final int PATTERN_LENGTH = 300;

  private static final Ordering<KeyGraph.Key> STRONGEST_FIRST =
      Ordering.from(
          Comparator.comparingDouble(KeyGraph.Key::strength)
              .thenComparing(KeyGraph.Key::label)
              .reversed());

  static CommunityDetail of(
      Community community,
      KeyGraph keyGraph,
      CommunityProfile whole,
      Measures measures,
      List<String> links) {
    return new CommunityDetail(
        community.rank(),
        whole.getCommunity(),
        whole.getSize(),
        whole.getEdges(),
        whole.getDiameter(),
        (float) whole.getDegreeCentralization(),
        whole.getExact(),
        community.mainLinks().links(),
        Masking.shorten(community.pattern(), PATTERN_LENGTH),
        whole.getFlagged(),
        whole.getFlagSurprise(),
        community.totals(),
        keyGraph.hasNamedLead,
        keyGraph.keys.size(),
        picture(community, keyGraph, measures, links));
  }

  private static Picture picture(
      Community community, KeyGraph keyGraph, Measures measures, List<String> links) {
    List<Integer> shown = shownMembers(community, keyGraph, measures);
    int[] position = new int[measures.size()];
    Arrays.fill(position, -1);
    IntStream.range(0, shown.size()).forEach(i -> position[shown.get(i)] = i);
    ImmutableList<Picture.Member> members =
        shown.stream()
            .map(vertex ->
                new Picture.Member(
                    keyGraph.labels.string(vertex),
                    null,
                    community.flags().get(vertex),
                    keyGraph.leadRanks.getInt(vertex),
                    new Picture.Centrality(
                        measures.degrees()[vertex],
                        (float) community.weightedDegrees()[vertex],
                        (float) measures.betweenness()[vertex],
                        (float) measures.closeness()[vertex])))
            .collect(toImmutableList());

    List<Picture.Key> keys = new ArrayList<>();
    int keysLeftOut = 0;
    for (KeyGraph.Key key : STRONGEST_FIRST.sortedCopy(keyGraph.keys)) {
      IntArrayList holders = new IntArrayList();
      key.holders()
          .forEach((int vertex) -> {
            if (position[vertex] >= 0) {
              holders.add(position[vertex]);
            }
          });
      if (keys.size() < STRONGEST_KEYS || (holders.size() > 1 && keys.size() < Picture.MOST_KEYS)) {
        keys.add(
            new Picture.Key(
                null,
                links.get(key.link()),
                key.label(),
                (float) key.probability(),
                key.holders().size(),
                ImmutableList.sortedCopyOf(holders),
                null));
      } else if (holders.size() > 1) {
        keysLeftOut++;
      }
    }

    IntArrayList pairs = new IntArrayList();
    for (int i = 0; i < keyGraph.pairs.size(); i += 3) {
      int a = position[keyGraph.pairs.getInt(i)];
      int b = position[keyGraph.pairs.getInt(i + 1)];
      if (a >= 0 && b >= 0) {
        pairs.addElements(pairs.size(), new int[] {a, b, keyGraph.pairs.getInt(i + 2)});
      }
    }
    int drawn = Math.min(Picture.MOST_PAIRS, pairs.size() / 3);
    return new Picture(
        members,
        ImmutableList.copyOf(keys),
        ImmutableList.copyOf(pairs.subList(0, 3 * drawn)),
        keysLeftOut,
        pairs.size() / 3 - drawn);
  }

  /** The known cases, then the leads, then the most central. */
  private static List<Integer> shownMembers(
      Community community, KeyGraph keyGraph, Measures measures) {
    Ordering<Integer> centralFirst =
        Ordering.from(
            Comparator.<Integer>comparingDouble(vertex -> -measures.betweenness()[vertex])
                .thenComparingDouble(vertex -> -community.weightedDegrees()[vertex])
                .thenComparing(vertex -> vertex));
    Set<Integer> shown =
        new LinkedHashSet<>(
            centralFirst.leastOf(community.flags().stream().iterator(), Picture.MOST_MARKED));
    shown.addAll(
        Ordering.from(Comparator.<Integer>comparingInt(keyGraph.leadRanks::getInt))
            .leastOf(
                IntStream.range(0, measures.size())
                    .filter(vertex -> keyGraph.leadRanks.getInt(vertex) > 0)
                    .iterator(),
                Picture.MOST_MARKED));
    shown.addAll(
        centralFirst.leastOf(IntStream.range(0, measures.size()).iterator(), Picture.CENTRAL));
    return List.copyOf(shown);
  }
}
