package kith.profile.query;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.avro.Edge;
import kith.core.network.Groups;
import kith.profile.index.NetworkIndex;

/** Who holds which shared key. The network stores no key that has a single holder. */
public final class Keys {
  /**
   * Each edge that is stored at its other end costs a read, so of those only the strongest are
   * looked at.
   */
  private static final int MOST_READS = 200;

  private final NetworkIndex index;

  Keys(NetworkIndex index) {
    this.index = index;
  }

  /**
   * A customer's keys.
   *
   * @param edges the ordinary edges that they were read from
   * @param unread the others, which are weaker
   */
  public record Held(ImmutableList<HeldKey> keys, ImmutableList<Edge> edges, int unread) {}

  public Held of(int customer) throws IOException {
    List<Edge> edges = new ArrayList<>(index.storedEdges(customer, other -> true));
    IntSet seen = IntOpenHashSet.toSet(edges.stream().mapToInt(Edge::getOther));
    List<Neighbour> rest = new ArrayList<>();
    index.forEachEdge(
        customer,
        (other, probability, unused) -> {
          if (!seen.contains(other)) {
            rest.add(new Neighbour(other, probability));
          }
        });
    for (Neighbour neighbour : Neighbour.STRONGEST_FIRST.leastOf(rest, MOST_READS)) {
      edges.addAll(index.storedEdges(neighbour.customer(), other -> other == customer));
    }
    Set<HeldKey> keys = new HashSet<>(withoutEdges(customer));
    edges.forEach(edge -> keys.addAll(smallKeys(edge)));
    return new Held(
        ImmutableList.sortedCopyOf(HeldKey.ORDER, keys),
        ImmutableList.copyOf(edges),
        Math.max(0, rest.size() - MOST_READS));
  }

  public static List<HeldKey> smallKeys(Edge edge) {
    return edge.getReasons().stream().map(HeldKey::small).filter(Objects::nonNull).toList();
  }

  /** A customer's big keys and dropped keys. */
  public List<HeldKey> withoutEdges(int customer) throws IOException {
    List<HeldKey> keys = new ArrayList<>();
    int group = index.groupOf(customer);
    for (int key : group == Groups.NONE ? new int[0] : index.groups().keysOfGroup().copy(group)) {
      keys.add(HeldKey.big(index.groups(), key, index.keyLabel(key)));
    }
    index.droppedKeys(customer).forEach(key -> keys.add(HeldKey.dropped(key)));
    return keys;
  }

  /**
   * At most {@code count} of the holders of one of a customer's keys, after the first {@code
   * skipped}. The order is always the same.
   */
  public int[] holders(int customer, HeldKey key, int skipped, int count) throws IOException {
    IntArrayList holders = new IntArrayList();
    if (key.isSmall()) {
      Stream<Edge> edges =
          of(customer).edges.stream().filter(edge -> smallKeys(edge).contains(key));
      return edges
          .flatMapToInt(edge -> IntStream.of(edge.getCustomer(), edge.getOther()))
          .sorted()
          .distinct()
          .skip(skipped)
          .limit(count)
          .toArray();
    }
    long number = Long.parseLong(key.id().substring(1));
    if (key.id().charAt(0) == HeldKey.DROPPED) {
      for (int candidate :
          Arrays.stream(index.candidatesOfDropped(number)).skip(skipped).limit(count).toArray()) {
        if (index.droppedKeys(candidate).stream().anyMatch(held -> held.getKey() == number)) {
          holders.add(candidate);
        }
      }
      return holders.toIntArray();
    }
    Groups groups = index.groups();
    // Those of the largest groups are the most typical.
    int[] ofKey = groups.groupsOfKey().copy((int) number);
    IntArrays.stableSort(ofKey, (a, b) -> Integer.compare(groups.size(b), groups.size(a)));
    for (int group : ofKey) {
      if (skipped < groups.size(group) && holders.size() < count) {
        Arrays.stream(index.membersOf(group))
            .skip(skipped)
            .limit(count - holders.size())
            .forEach(holders::add);
      }
      skipped = Math.max(0, skipped - groups.size(group));
    }
    return holders.toIntArray();
  }
}
