package kith.profile.digest;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.Masking;
import kith.core.avro.CommunityProfile;
import kith.profile.centrality.Measures;
import kith.profile.gather.Community;
import kith.profile.gather.KeyGraph;

/**
 * What the report shows of one community: its most central members, and the keys among them.
 *
 * @param keyCount all keys that two or more of its members share
 * @param pairs two positions in {@code members} and a link's number, for each pair linked without a
 *     key
 */
public record CommunityDetail(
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
    ImmutableList<Member> members,
    int keyCount,
    ImmutableList<Key> keys,
    ImmutableList<Integer> pairs)
    implements Serializable {
  /** The report shows this many of the communities with the most surprising flags. */
  static final int FLAGGED_SHOWN = 300;

  private static final int MEMBERS = 30;
  private static final int KEYS = 30;
  private static final int PAIRS = 120;
  private static final int TEXT_LENGTH = 60;

  public record Member(
      String id,
      int degree,
      float weightedDegree,
      float betweenness,
      float closeness,
      boolean flagged)
      implements Serializable {}

  /** {@code shown} has the positions in the detail's members of some of its {@code holders}. */
  public record Key(
      String link, String label, float probability, int holders, ImmutableList<Integer> shown)
      implements Serializable {}

  static CommunityDetail of(
      Community community,
      KeyGraph keyGraph,
      CommunityProfile whole,
      Measures measures,
      List<String> links) {
    List<Integer> central =
        IntStream.range(0, measures.size())
            .boxed()
            .collect(
                Comparators.greatest(
                    MEMBERS,
                    Comparator.<Integer>comparingDouble(vertex -> measures.betweenness()[vertex])
                        .thenComparingDouble(vertex -> community.weightedDegrees()[vertex])
                        .thenComparing(vertex -> -vertex)));
    int[] position = new int[measures.size()];
    Arrays.fill(position, -1);
    IntStream.range(0, central.size()).forEach(i -> position[central.get(i)] = i);
    ImmutableList<Member> members =
        central.stream()
            .map(
                vertex ->
                    new Member(
                        shorten(keyGraph.labels.string(vertex)),
                        measures.degrees()[vertex],
                        (float) community.weightedDegrees()[vertex],
                        (float) measures.betweenness()[vertex],
                        (float) measures.closeness()[vertex],
                        community.flags().get(vertex)))
            .collect(toImmutableList());
    ImmutableList<Key> keys =
        keyGraph.keys.stream()
            .collect(
                Comparators.greatest(
                    KEYS,
                    Comparator.comparingDouble(KeyGraph.Key::strength)
                        .thenComparing(KeyGraph.Key::label)))
            .stream()
            .map(
                key ->
                    new Key(
                        links.get(key.link()),
                        shorten(key.label()),
                        (float) key.probability(),
                        key.holders().size(),
                        key.holders()
                            .intStream()
                            .map(vertex -> position[vertex])
                            .filter(place -> place >= 0)
                            .sorted()
                            .boxed()
                            .collect(toImmutableList())))
            .collect(toImmutableList());
    IntArrayList pairs = new IntArrayList();
    for (int i = 0; i < keyGraph.pairs.size() && pairs.size() < 3 * PAIRS; i += 3) {
      int[] pair = {
        position[keyGraph.pairs.getInt(i)],
        position[keyGraph.pairs.getInt(i + 1)],
        keyGraph.pairs.getInt(i + 2)
      };
      pairs.addElements(pairs.size(), pair, 0, pair[0] >= 0 && pair[1] >= 0 ? 3 : 0);
    }
    return new CommunityDetail(
        community.rank(),
        whole.getCommunity(),
        whole.getSize(),
        whole.getEdges(),
        whole.getDiameter(),
        (float) whole.getDegreeCentralization(),
        whole.getExact(),
        community.mainLinks().links(),
        Masking.shorten(community.pattern(), 5 * TEXT_LENGTH),
        whole.getFlagged(),
        whole.getFlagSurprise(),
        community.totals(),
        members,
        keyGraph.keys.size(),
        keys,
        ImmutableList.copyOf(pairs));
  }

  private static String shorten(String text) {
    return Masking.shorten(text, TEXT_LENGTH);
  }
}
