package kith.profile.query;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kith.core.job.Bytes;
import kith.core.job.TextIndex;
import kith.core.network.Groups;
import kith.core.network.Network;
import kith.core.network.Probability;
import kith.core.network.WholeNetwork;
import org.apache.hadoop.conf.Configuration;

/** Looks up why customers are linked. */
public final class Ties {
  private final Configuration conf;
  private final Network network;
  private final WholeNetwork whole;
  private final TextIndex ids;

  /** One shared key, or with an empty label a listed pair or closeness. */
  public record Cause(String link, String label, double probability, int holders)
      implements Serializable {}

  /** Two customers, their combined probability, and its causes, strongest first. */
  public record Tie(String customer, String other, double probability, ImmutableList<Cause> causes)
      implements Serializable {}

  Ties(Configuration conf, Network network, WholeNetwork whole, TextIndex ids) {
    this.conf = conf;
    this.network = network;
    this.whole = whole;
    this.ids = ids;
  }

  /** The ties of these pairs, each given as two customers, in one pass over the edges. */
  ImmutableList<Tie> of(List<int[]> pairs) throws IOException {
    ListMultimap<Long, Cause> causes = ArrayListMultimap.create();
    LongSet wanted = LongOpenHashSet.toSet(pairs.stream().mapToLong(pair -> key(pair[0], pair[1])));
    for (int part :
        pairs.stream().flatMapToInt(Arrays::stream).map(network.parts()::of).distinct().toArray()) {
      network.readEdges(
          conf,
          part,
          edge -> {
            if (wanted.contains(key(edge.getCustomer(), edge.getOther()))) {
              edge.getReasons()
                  .forEach(
                      reason ->
                          causes.put(
                              key(edge.getCustomer(), edge.getOther()),
                              new Cause(
                                  network.links().get(reason.getLink()),
                                  reason.getLabel().toString(),
                                  reason.getProbability(),
                                  reason.getHolders())));
            }
          });
    }
    List<String> labels = network.readKeyLabels(conf);
    Groups groups = whole.groups();
    ImmutableList.Builder<Tie> ties = ImmutableList.builder();
    for (int[] pair : pairs) {
      List<Cause> all = new ArrayList<>(causes.get(key(pair[0], pair[1])));
      groups.forEachSharedKey(
          whole.groupOf(pair[0]),
          whole.groupOf(pair[1]),
          key ->
              all.add(
                  new Cause(
                      network.links().get(groups.link(key)),
                      labels.get(key),
                      groups.keyProbability(key),
                      groups.holders(key))));
      all.sort(Comparator.comparingDouble(Cause::probability).reversed());
      double probability =
          network.links().stream()
              .mapToDouble(
                  link ->
                      all.stream()
                          .filter(cause -> cause.link.equals(link))
                          .mapToDouble(Cause::probability)
                          .max()
                          .orElse(0))
              .reduce(0, Probability::either);
      ties.add(new Tie(id(pair[0]), id(pair[1]), probability, ImmutableList.copyOf(all)));
    }
    return ties.build();
  }

  String id(int customer) {
    return ids.get(customer, new Bytes()).toString();
  }

  private static long key(int a, int b) {
    return (long) Math.min(a, b) << 32 | Math.max(a, b);
  }
}
