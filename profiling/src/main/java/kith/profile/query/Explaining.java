package kith.profile.query;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.avro.MemberProfile;
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.Question;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.network.Network;
import kith.core.network.Profiles;
import kith.core.network.WholeNetwork;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Explains one customer's place in a run, or how two are connected.
 *
 * @param other null to explain one
 * @param profiles null if the run has not been profiled
 */
public record Explaining(
    Network network,
    double minProbability,
    @Nullable Profiles profiles,
    String customer,
    @Nullable String other)
    implements Question<Explaining.Answer> {
  private static final int STRONGEST = 10;

  /**
   * A customer's row of members.csv beside its community's row, and how many members outrank it.
   */
  public record Role(
      String customer,
      long community,
      int size,
      String keys,
      String pattern,
      int degree,
      double betweenness,
      double closeness,
      boolean flagged,
      boolean exact,
      int moreBetween)
      implements Serializable {}

  /**
   * The facts.
   *
   * @param neighbours of the one customer
   * @param ties the one customer's strongest, or the direct tie of two
   * @param path the strongest, if two have no kept edge; empty if there is none
   */
  public record Answer(
      ImmutableList<Role> roles,
      int neighbours,
      ImmutableList<Ties.Tie> ties,
      ImmutableList<Ties.Tie> path)
      implements Serializable {}

  @Override
  public Answer answer(Task task, Buckets buckets) throws IOException {
    TextIndex ids = network.readIds(task.conf());
    int first = find(ids, customer);
    int second = other == null ? first : find(ids, other);
    WholeNetwork whole = new WholeNetwork(task.conf(), network, minProbability);
    Ties ties = new Ties(task.conf(), network, whole, ids);
    ImmutableList<Role> roles =
        roles(task.conf(), ImmutableSet.of(ties.id(first), ties.id(second)));
    if (first == second) {
      Int2DoubleMap weights = new Int2DoubleOpenHashMap();
      whole.new Adjacency()
          .forEachEdge(
              first, (neighbour, probability, unused) -> weights.put(neighbour, probability));
      List<Integer> strongest =
          weights
              .keySet()
              .intStream()
              .boxed()
              .collect(
                  Comparators.greatest(
                      STRONGEST,
                      Comparator.<Integer>comparingDouble(neighbour -> weights.get((int) neighbour))
                          .thenComparing(neighbour -> -neighbour)));
      return new Answer(
          roles,
          weights.size(),
          ties.of(Lists.transform(strongest, neighbour -> new int[] {first, neighbour})),
          ImmutableList.of());
    }
    ImmutableList<Ties.Tie> direct = ties.of(List.of(new int[] {first, second}));
    List<Integer> path =
        whole.kept(direct.get(0).probability()) > 0
            ? List.of()
            : StrongestPath.between(whole, first, second);
    return new Answer(
        roles,
        0,
        direct,
        ties.of(
            IntStream.range(1, path.size())
                .mapToObj(i -> new int[] {path.get(i - 1), path.get(i)})
                .toList()));
  }

  private static int find(TextIndex ids, String id) {
    int found = ids.find(Bytes.of(id.strip()));
    if (found != TextIndex.ABSENT) {
      return found;
    }
    Bytes view = new Bytes();
    String hint =
        IntStream.range(0, ids.size())
            .mapToObj(customer -> ids.get(customer, view).toString())
            .filter(id.strip()::equalsIgnoreCase)
            .findFirst()
            .map(near -> "did you mean " + Masking.quote(near) + "?")
            .orElse("where the config names a person column, customers go by that code");
    throw new InputException("this run has no customer " + Masking.quote(id) + "; " + hint);
  }

  private ImmutableList<Role> roles(Configuration conf, Set<String> customers) throws IOException {
    if (profiles == null) {
      return ImmutableList.of();
    }
    List<Utf8> wanted = customers.stream().map(Utf8::new).toList();
    List<MemberProfile> rows = new ArrayList<>();
    LongArrayList communities = new LongArrayList();
    DoubleArrayList betweenness = new DoubleArrayList();
    profiles.readMembers(
        conf,
        member -> {
          if (wanted.contains((Utf8) member.getCustomer())) {
            rows.add(MemberProfile.newBuilder(member).build());
          }
          if (member.getBetweenness() > 0) {
            communities.add(member.getCommunity());
            betweenness.add(member.getBetweenness());
          }
        });
    List<Role> roles = new ArrayList<>();
    profiles.readCommunities(
        conf,
        whole -> {
          for (MemberProfile row : rows) {
            if (row.getCommunity() == whole.getCommunity()) {
              int above =
                  (int)
                      IntStream.range(0, communities.size())
                          .filter(
                              i ->
                                  communities.getLong(i) == row.getCommunity()
                                      && betweenness.getDouble(i)
                                          > row.getBetweenness() * (1 + 1e-9))
                          .count();
              roles.add(
                  new Role(
                      row.getCustomer().toString(),
                      row.getCommunity(),
                      whole.getSize(),
                      whole.getMainKeys().toString(),
                      whole.getPattern().toString(),
                      row.getDegree(),
                      row.getBetweenness(),
                      row.getCloseness(),
                      row.getFlagged(),
                      row.getExact(),
                      above));
            }
          }
        });
    return ImmutableList.sortedCopyOf(
        Comparator.comparing(Role::customer).thenComparingLong(Role::community), roles);
  }
}
