package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import kith.core.network.Groups;
import kith.core.network.WholeNetwork;

/**
 * How well communities fit the weighted network.
 *
 * @param modularity Newman's. A customer in k communities counts 1/k in each (Shen and others,
 *     2009), and one in none is a community alone.
 * @param conductance the mean over the communities of the weight that leaves, over the smaller
 *     side's
 */
public record Structure(double modularity, double conductance) implements Serializable {
  public static Structure of(WholeNetwork network, Cover cover) {
    double[] strengths = strengths(network);
    double total = Arrays.stream(strengths).sum();
    double modularity = 0;
    for (int customer = 0; customer < strengths.length; customer++) {
      modularity -=
          cover.ofCustomer().size(customer) == 0 ? Math.pow(strengths[customer] / total, 2) : 0;
    }
    IntToDoubleFunction share = customer -> 1.0 / cover.ofCustomer().size(customer);
    boolean overlaps = cover.overlaps();
    double conductance = 0;
    for (int community = 0; community < cover.count(); community++) {
      int[] members = cover.members().copy(community);
      double inner = innerWeight(network, members, customer -> 1);
      double volume = 0;
      double sharedVolume = 0;
      for (int member : members) {
        volume += strengths[member];
        sharedVolume += strengths[member] * share.applyAsDouble(member);
      }
      modularity +=
          (overlaps ? innerWeight(network, members, share) : inner) / total
              - Math.pow(sharedVolume / total, 2);
      double smaller = Math.min(volume, total - volume);
      conductance +=
          smaller <= 1e-9 * total && volume > smaller ? 0 : Math.max(0, volume - inner) / smaller;
    }
    return new Structure(modularity, conductance / cover.count());
  }

  private static double[] strengths(WholeNetwork network) {
    Groups groups = network.groups();
    double[] ofGroup = groups.weights(network::kept).sums(groups::size);
    double[] strengths = new double[network.size()];
    for (int customer = 0; customer < strengths.length; customer++) {
      int group = network.groupOf(customer);
      int own = customer;
      strengths[own] =
          group == Groups.NONE ? 0 : ofGroup[group] - network.kept(groups.innerProbability(group));
      network.forEachOrdinaryEdge(
          own, (other, probability, ofGroups) -> strengths[own] += probability - ofGroups);
    }
    return strengths;
  }

  /** The sum over ordered pairs of members of their weight, times the share of each. */
  private static double innerWeight(
      WholeNetwork network, int[] members, IntToDoubleFunction share) {
    double[] sum = {0};
    Int2IntLinkedOpenHashMap counts = new Int2IntLinkedOpenHashMap(0);
    Int2DoubleOpenHashMap shares = new Int2DoubleOpenHashMap(0);
    Int2DoubleOpenHashMap squares = new Int2DoubleOpenHashMap(0);
    for (int member : members) {
      double own = share.applyAsDouble(member);
      network.forEachOrdinaryEdge(
          member,
          (other, probability, ofGroups) ->
              sum[0] +=
                  Arrays.binarySearch(members, other) >= 0
                      ? own * share.applyAsDouble(other) * (probability - ofGroups)
                      : 0);
      if (network.groupOf(member) != Groups.NONE) {
        counts.addTo(network.groupOf(member), 1);
        shares.addTo(network.groupOf(member), own);
        squares.addTo(network.groupOf(member), own * own);
      }
    }
    if (!counts.isEmpty()) {
      IntList present = new IntArrayList(counts.keySet());
      Groups inside = network.groups().subset(present, counts.values().toIntArray()).groups();
      double[] pulls =
          inside.weights(network::kept).sums(group -> shares.get(present.getInt(group)));
      for (int group = 0; group < pulls.length; group++) {
        sum[0] +=
            shares.get(present.getInt(group)) * pulls[group]
                - squares.get(present.getInt(group)) * network.kept(inside.innerProbability(group));
      }
    }
    return sum[0];
  }
}
