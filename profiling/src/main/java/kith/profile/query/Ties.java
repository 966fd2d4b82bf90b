package kith.profile.query;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kith.core.Masking;
import kith.core.avro.Edge;
import kith.core.network.EdgeWeights;
import kith.core.network.Groups;
import kith.core.network.Probability;
import kith.profile.index.NetworkIndex;
import org.jspecify.annotations.Nullable;

/** Looks up whom a customer is linked to, and why. */
public final class Ties {
  private final NetworkIndex index;
  private final double minProbability;
  private Groups.@Nullable Neighbours near;

  /** One shared key, or with an empty label a listed pair or closeness. */
  public record Cause(String link, String label, double probability, int holders) {}

  /** Two customers, their combined probability, and its causes, strongest first. */
  public record Tie(int customer, int other, double probability, ImmutableList<Cause> causes) {}

  /** How many kept edges a customer has, and the strongest of them. */
  public record Strongest(long neighbours, List<Tie> ties) {}

  Ties(NetworkIndex index, double minProbability) {
    this.index = index;
    this.minProbability = minProbability;
  }

  public boolean isKept(double probability) {
    return Probability.kept(probability, minProbability);
  }

  public Tie between(int customer, int other) throws IOException {
    List<String> links = index.network().links();
    List<Cause> causes = new ArrayList<>();
    for (Edge edge :
        Iterables.concat(
            index.storedEdges(customer, end -> end == other),
            index.storedEdges(other, end -> end == customer))) {
      edge.getReasons()
          .forEach(reason ->
              causes.add(
                  new Cause(
                      links.get(reason.getLink()),
                      Masking.storedLabel(reason.getLabel().toString()),
                      reason.getProbability(),
                      reason.getHolders())));
    }
    int group = index.groupOf(customer);
    IntArrayList shared = new IntArrayList();
    if (group != Groups.NONE) {
      index.groups().forEachSharedKey(group, index.groupOf(other), shared::add);
    }
    for (int key : shared) {
      Groups groups = index.groups();
      causes.add(
          new Cause(
              links.get(groups.link(key)),
              index.keyLabel(key),
              groups.keyProbability(key),
              groups.holders(key)));
    }
    causes.sort(Comparator.comparingDouble(Cause::probability).reversed());
    EdgeWeights weight = new EdgeWeights(1);
    for (int link = 0; link < links.size(); link++) {
      for (Cause cause : causes) {
        if (cause.link.equals(links.get(link))) {
          weight.addKey(0, link, cause.probability);
        }
      }
    }
    return new Tie(customer, other, weight.get(0), ImmutableList.copyOf(causes));
  }

  /** Of the members of big keys it reads only as many as it lists. */
  public Strongest strongest(int customer, int count) throws IOException {
    List<Neighbour> found = new ArrayList<>();
    IntSet listed = IntOpenHashSet.of(customer);
    long[] neighbours = {0};
    index.forEachEdge(
        customer,
        (other, probability, ofGroups) -> {
          if (isKept(probability)) {
            found.add(new Neighbour(other, probability));
            listed.add(other);
            neighbours[0] += isKept(ofGroups) ? 0 : 1;
          }
        });
    int own = index.groupOf(customer);
    List<Neighbour> groups = own == Groups.NONE ? List.of() : groupsNear(own);
    for (Neighbour group : groups) {
      neighbours[0] += index.groups().size(group.customer()) - (group.customer() == own ? 1 : 0);
    }
    int enough = found.size() + count;
    // Each group but the customer's own adds a neighbour, or has one that is listed.
    for (Neighbour group : Neighbour.STRONGEST_FIRST.leastOf(groups, enough + 1)) {
      if (found.size() < enough) {
        Arrays.stream(index.membersOf(group.customer()))
            .filter(member -> !listed.contains(member))
            .limit(enough - found.size())
            .forEach(member -> found.add(new Neighbour(member, group.probability())));
      }
    }
    List<Tie> ties = new ArrayList<>();
    for (Neighbour neighbour : Neighbour.STRONGEST_FIRST.leastOf(found, count)) {
      ties.add(between(customer, neighbour.customer()));
    }
    return new Strongest(neighbours[0], ties);
  }

  /**
   * The groups that have a kept edge to this one, with a group's number in place of a customer's.
   */
  List<Neighbour> groupsNear(int group) throws IOException {
    near = near != null ? near : index.groups().new Neighbours();
    List<Neighbour> kept = new ArrayList<>();
    for (int i = near.load(group) - 1; i >= 0; i--) {
      if (isKept(near.probability(near.group(i)))) {
        kept.add(new Neighbour(near.group(i), near.probability(near.group(i))));
      }
    }
    return kept;
  }

  /**
   * The steps of the path whose weights have the greatest product; none if nothing connects the
   * two.
   */
  public List<Tie> strongestPath(int source, int target) throws IOException {
    int[] path = new StrongestPath(index, this, source, target).find();
    List<Tie> steps = new ArrayList<>();
    for (int i = 1; i < path.length; i++) {
      steps.add(between(path[i - 1], path[i]));
    }
    return steps;
  }
}
