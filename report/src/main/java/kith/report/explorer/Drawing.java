package kith.report.explorer;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.SetMultimap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kith.core.avro.Edge;
import kith.core.avro.Reason;
import kith.profile.digest.Picture;
import kith.profile.index.ProfileIndex;
import kith.profile.leads.ShownLeads;
import kith.profile.query.HeldKey;
import kith.profile.query.Keys;
import kith.profile.query.Neighbour;
import kith.profile.query.Queries;
import org.jspecify.annotations.Nullable;

/** Collects the customers and keys of one picture, and finds what else joins them. */
final class Drawing {
  /** An expansion adds at most so many customers. */
  private static final int STEP = 24;

  private final Queries run;
  private final Refs refs;
  private final Map<Integer, Picture.@Nullable Centrality> members = new LinkedHashMap<>();

  /** The keys of expanded customers are drawn even if nobody else in the picture holds them. */
  private final Map<HeldKey, Integer> wanted = new HashMap<>();

  private long neighboursLeftOut;

  Drawing(Queries run, Refs refs) {
    this.run = run;
    this.refs = refs;
  }

  void add(int customer) {
    members.putIfAbsent(customer, null);
  }

  void add(int customer, Picture.Centrality centrality) {
    members.put(customer, centrality);
  }

  Set<Integer> customers() {
    return members.keySet();
  }

  /** Those whom a small key or a pair joins to an expanded customer, and who found no room. */
  long neighboursLeftOut() {
    return neighboursLeftOut;
  }

  /**
   * Adds a customer's keys, and the strongest neighbours who are not merely under the same big key.
   */
  void expand(int customer) throws IOException {
    add(customer);
    Keys.Held held = run.keys.of(customer);
    held.keys().forEach(key -> wanted.putIfAbsent(key, customer));
    List<Neighbour> others =
        held.edges().stream()
            .map(edge ->
                new Neighbour(
                    edge.getCustomer() + edge.getOther() - customer, edge.getProbability()))
            .filter(other -> !members.containsKey(other.customer()))
            .toList();
    Neighbour.STRONGEST_FIRST.leastOf(others, STEP).forEach(other -> add(other.customer()));
    neighboursLeftOut += held.unread() + Math.max(0, others.size() - STEP);
  }

  /** Adds some more of a key's holders. */
  void expand(Refs.Holding holding) throws IOException {
    add(holding.customer());
    wanted.putIfAbsent(holding.key(), holding.customer());
    Arrays.stream(run.keys.holders(holding.customer(), holding.key(), 0, members.size() + STEP))
        .filter(holder -> !members.containsKey(holder))
        .limit(STEP)
        .boxed()
        .toList()
        .forEach(this::add);
  }

  Picture toPicture() throws IOException {
    List<Integer> customers = List.copyOf(members.keySet());
    Int2IntMap positions = new Int2IntOpenHashMap();
    customers.forEach(customer -> positions.put((int) customer, positions.size()));
    ImmutableList.Builder<Picture.Member> drawn = ImmutableList.builder();
    SetMultimap<HeldKey, Integer> holders = HashMultimap.create();
    wanted.forEach((key, holder) -> holders.put(key, positions.get((int) holder)));
    IntArrayList pairs = new IntArrayList();
    for (int customer : customers) {
      int position = positions.get(customer);
      ProfileIndex.Lead lead = requireNonNull(run.profiles).lead(run.names.id(customer));
      drawn.add(
          new Picture.Member(
              run.names.label(customer),
              refs.of(customer),
              run.network.isKnownCase(customer),
              lead != null && ShownLeads.marks(lead.rank(), lead.row().getScore())
                  ? lead.rank()
                  : 0,
              members.get(customer)));
      run.keys.withoutEdges(customer).forEach(key -> holders.put(key, position));
      for (Edge edge : run.network.storedEdges(customer, positions::containsKey)) {
        for (Reason reason : edge.getReasons()) {
          HeldKey key = HeldKey.small(reason);
          if (key != null) {
            holders.putAll(key, List.of(position, positions.get(edge.getOther())));
          } else {
            pairs.addElements(
                pairs.size(),
                new int[] {position, positions.get(edge.getOther()), reason.getLink()});
          }
        }
      }
    }
    List<HeldKey> keys =
        holders.keySet().stream()
            .filter(key -> holders.get(key).size() > 1 || wanted.containsKey(key))
            .sorted(
                Comparator.comparing((HeldKey key) -> !wanted.containsKey(key))
                    .thenComparing(HeldKey.ORDER))
            .toList();
    int pairsDrawn = Math.min(Picture.MOST_PAIRS, pairs.size() / 3);
    return new Picture(
        drawn.build(),
        keys.stream()
            .limit(Picture.MOST_KEYS)
            .map(key ->
                describe(
                    key,
                    customers.get(Collections.min(holders.get(key))),
                    ImmutableList.sortedCopyOf(holders.get(key))))
            .collect(toImmutableList()),
        ImmutableList.copyOf(pairs.subList(0, 3 * pairsDrawn)),
        Math.max(0, keys.size() - Picture.MOST_KEYS),
        pairs.size() / 3 - pairsDrawn);
  }

  Picture.Key describe(HeldKey key, int holder, ImmutableList<Integer> shown) {
    return new Picture.Key(
        refs.of(holder, key),
        run.network.network().links().get(key.link()),
        key.label(),
        (float) key.probability(),
        key.holders(),
        shown,
        key.dropped());
  }
}
