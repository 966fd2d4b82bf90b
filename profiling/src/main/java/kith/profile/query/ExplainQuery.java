package kith.profile.query;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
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
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kith.core.Masking;
import kith.core.avro.MemberProfile;
import kith.core.network.WholeNetwork;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Explains one customer's place in a run, or how two are connected.
 *
 * @param other null to explain one
 * @param profiles null if the run has not been profiled
 * @param byLabel whether a name is a record's id before it is a person code
 */
public record ExplainQuery(
    Network network,
    double minProbability,
    @Nullable Profiles profiles,
    String customer,
    @Nullable String other,
    boolean byLabel)
    implements SingleTaskQuery<ExplainQuery.Answer> {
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
   * @param customers the one or two customers, as people may see them
   * @param ambiguous whether a given name is one customer's code and another's record id
   * @param neighbours of the one customer
   * @param ties the one customer's strongest, or the direct tie of two
   * @param path the strongest, if two have no kept edge; empty if there is none
   * @param dropped the keys of the one customer, or of both, that link nobody
   * @param records those of the one customer
   * @param matches why the two names were taken for one person, if they were
   */
  public record Answer(
      ImmutableList<String> customers,
      boolean ambiguous,
      ImmutableList<Role> roles,
      int neighbours,
      ImmutableList<EdgeReasons.Tie> ties,
      ImmutableList<EdgeReasons.Tie> path,
      ImmutableList<EdgeReasons.Dropped> dropped,
      ImmutableList<String> records,
      ImmutableList<MatchReasons.Match> matches)
      implements Serializable {}

  @Override
  public Answer answer(Task task, Buckets buckets) throws IOException {
    CustomerNames names = new CustomerNames(task.conf(), network);
    int first = names.find(customer, byLabel);
    int second = other == null ? first : names.find(other, byLabel);
    WholeNetwork whole = new WholeNetwork(network.reader(task.conf()), minProbability);
    EdgeReasons ties = new EdgeReasons(task.conf(), network, whole, names);
    List<Integer> both = ImmutableSet.of(first, second).asList();
    ImmutableList<String> labels = both.stream().map(names::label).collect(toImmutableList());
    boolean ambiguous =
        !byLabel && (names.isAmbiguous(customer) || (other != null && names.isAmbiguous(other)));
    ImmutableList<MatchReasons.Match> matches =
        other == null || other.equals(customer)
            ? ImmutableList.of()
            : MatchReasons.between(
                task.conf(),
                network,
                names,
                records(names, customer, first, first == second),
                records(names, other, second, first == second));
    ImmutableList<Role> roles =
        roles(task.conf(), both.stream().collect(Collectors.toMap(names::id, names::label)));
    ImmutableList<EdgeReasons.Dropped> dropped = ties.dropped(first, second);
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
          labels,
          ambiguous,
          roles,
          weights.size(),
          ties.of(Lists.transform(strongest, neighbour -> new int[] {first, neighbour})),
          ImmutableList.of(),
          dropped,
          ImmutableList.copyOf(Lists.transform(names.recordsOf(first), names::recordLabel)),
          matches);
    }
    ImmutableList<EdgeReasons.Tie> direct = ties.of(List.of(new int[] {first, second}));
    List<Integer> path =
        whole.kept(direct.get(0).probability()) > 0
            ? List.of()
            : StrongestPath.between(whole, first, second);
    return new Answer(
        labels,
        ambiguous,
        roles,
        0,
        direct,
        ties.of(
            IntStream.range(1, path.size())
                .mapToObj(i -> new int[] {path.get(i - 1), path.get(i)})
                .toList()),
        dropped,
        ImmutableList.of(),
        matches);
  }

  /**
   * Two names of one customer stand for those records. Otherwise a name stands for all of its
   * customer's.
   */
  private static Set<Utf8> records(
      CustomerNames names, String name, int customer, boolean onlyNamed) throws IOException {
    return onlyNamed
        ? CustomerNames.spellings(name)
        : names.recordsOf(customer).stream().map(Utf8::new).collect(toImmutableSet());
  }

  private ImmutableList<Role> roles(Configuration conf, Map<String, String> labelsById)
      throws IOException {
    if (profiles == null) {
      return ImmutableList.of();
    }
    List<Utf8> wanted = labelsById.keySet().stream().map(Utf8::new).toList();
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
                      requireNonNull(labelsById.get(row.getCustomer().toString())),
                      row.getCommunity(),
                      whole.getSize(),
                      Splitter.on(" | ")
                          .splitToStream(whole.getMainKeys())
                          .map(ExplainQuery::remasked)
                          .collect(joining(" | ")),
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

  /**
   * One of a community's main keys, as "link label (holders)", with a label that is safe to show.
   */
  private static String remasked(String key) {
    Matcher parts = Pattern.compile("(.*? )(.?\\*\\*\\*@.*)( \\(\\d+\\))").matcher(key);
    return parts.matches()
        ? parts.group(1) + Masking.storedLabel(parts.group(2)) + parts.group(3)
        : key;
  }
}
