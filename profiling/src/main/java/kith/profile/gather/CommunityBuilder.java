package kith.profile.gather;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextList;
import kith.core.network.CliqueCover;
import kith.core.network.Groups;
import kith.core.network.Probability;
import kith.core.stage.Network;
import kith.profile.graph.CliqueGraph;
import kith.profile.leads.ShownLeads;
import org.jspecify.annotations.Nullable;

/** Cuts the subgraph of one community after another out of a bucket's records. */
public final class CommunityBuilder {
  private static final IntLists NO_CLIQUES = new IntLists.Builder().build();

  private final Groups groups;
  private final List<String> keyLabels;
  private final double minProbability;
  private final MainLinks.Builder mainLinks;
  private final Patterns patterns;
  private final ShownLeads leads;
  private final BucketRecords records;

  /** Each member record's number within its community. */
  private final int[] vertexOf;

  /** For each small key, the pairs of the current community that it joins. */
  private final int[] keyPairs;

  /** Null unless the report may show the current community. */
  private @Nullable KeyGraph keyGraph;

  public CommunityBuilder(
      Groups groups,
      List<String> keyLabels,
      Network network,
      double minProbability,
      ShownLeads leads,
      BucketRecords records) {
    this.leads = leads;
    this.groups = groups;
    this.keyLabels = keyLabels;
    this.minProbability = minProbability;
    this.mainLinks = new MainLinks.Builder(network.links());
    this.patterns = new Patterns(network.attributes(), records.values);
    this.records = records;
    this.vertexOf = new int[records.customers.size()];
    this.keyPairs = new int[records.keys.size()];
  }

  /** Builds the bucket's i-th community. */
  public Community build(int i, int rank) {
    int[] members = records.members.copy(i);
    TextList ids = new TextList();
    BitSet flags = new BitSet();
    Bytes id = new Bytes();
    boolean hasNamedLead = false;
    for (int vertex = 0; vertex < members.length; vertex++) {
      hasNamedLead |= leads.isNamed(records.customers.getInt(members[vertex]));
      vertexOf[members[vertex]] = vertex;
      flags.set(vertex, records.flags.get(members[vertex]));
      ids.add(records.ids.get(members[vertex], id));
    }
    keyGraph =
        hasNamedLead || rank <= KeyGraph.LARGEST_SHOWN || !flags.isEmpty()
            ? new KeyGraph(hasNamedLead)
            : null;
    for (int vertex = 0; keyGraph != null && vertex < members.length; vertex++) {
      Bytes label = records.labels.get(members[vertex], id);
      keyGraph.labels.add(label.length() > 0 ? label : ids.get(vertex, id));
      keyGraph.leadRanks.add(leads.rankOf(records.customers.getInt(members[vertex])));
    }
    double[] weightedDegrees = new double[members.length];
    IntLists cliques = addBigKeys(members, weightedDegrees);
    int[] edges = records.edges.copy(i);
    IntArrayList ends = addEdges(edges, weightedDegrees);
    addSmallKeys(edges);
    return new Community(
        rank,
        ids,
        CliqueGraph.of(members.length, cliques, ends),
        weightedDegrees,
        mainLinks.build(),
        patterns.describe(records.valuesOf.copy(i), members.length),
        flags,
        records.totals.get(i).cells(),
        keyGraph);
  }

  /** Returns the cliques that big keys make among the members. */
  private IntLists addBigKeys(int[] members, double[] weightedDegrees) {
    IntArrayList vertices = new IntArrayList();
    for (int vertex = 0; vertex < members.length; vertex++) {
      if (records.groups.getInt(members[vertex]) != Groups.NONE) {
        vertices.add(vertex);
      }
    }
    if (vertices.size() < 2) {
      return NO_CLIQUES;
    }
    Int2IntOpenHashMap numbers = new Int2IntOpenHashMap();
    IntArrayList present = new IntArrayList();
    IntArrayList ownGroups = new IntArrayList();
    for (int i = 0; i < vertices.size(); i++) {
      int group = records.groups.getInt(members[vertices.getInt(i)]);
      if (!numbers.containsKey(group)) {
        numbers.put(group, present.size());
        present.add(group);
      }
      ownGroups.add(numbers.get(group));
    }
    IntLists verticesOfGroup = IntLists.of(present.size(), ownGroups, vertices);
    Groups.Subset subset =
        groups.subset(
            present, IntStream.range(0, present.size()).map(verticesOfGroup::size).toArray());
    Groups inside = subset.groups();
    for (int key = 0; key < inside.keyCount(); key++) {
      int whole = subset.keys().getInt(key);
      mainLinks.addKey(
          inside.link(key),
          inside.keyProbability(key),
          inside.holders(key),
          () -> keyLabels.get(whole));
      if (keyGraph != null) {
        keyGraph.addKey(
            inside.link(key),
            keyLabels.get(whole),
            inside.keyProbability(key),
            IntArrayList.wrap(
                verticesOfGroup
                    .select(IntArrayList.wrap(inside.groupsOfKey().copy(key)))
                    .values()));
      }
    }
    addGroupWeights(inside, verticesOfGroup, weightedDegrees);

    IntLists groupsOfClique = new CliqueCover(inside, minProbability).groupsOfClique();
    IntLists.Builder cliques = new IntLists.Builder();
    for (int clique = 0; clique < groupsOfClique.count(); clique++) {
      int[] all = verticesOfGroup.select(IntArrayList.wrap(groupsOfClique.copy(clique))).values();
      Arrays.sort(all);
      cliques.addList(IntArrayList.wrap(all));
    }
    return cliques.build();
  }

  private void addGroupWeights(Groups inside, IntLists verticesOfGroup, double[] weightedDegrees) {
    double[] sums = inside.weights(this::keptWeight).sums(inside::size);
    for (int group = 0; group < inside.count(); group++) {
      double sum = sums[group] - keptWeight(inside.innerProbability(group));
      for (int i = verticesOfGroup.start(group); i < verticesOfGroup.end(group); i++) {
        weightedDegrees[verticesOfGroup.at(i)] = sum;
      }
    }
  }

  /** Returns the ends of the edges that big keys do not already make. */
  private IntArrayList addEdges(int[] edges, double[] weightedDegrees) {
    IntArrayList ends = new IntArrayList();
    for (int edge : edges) {
      double given = keptWeight(records.groupProbabilities.getDouble(edge));
      for (int end = 2 * edge; end <= 2 * edge + 1; end++) {
        int vertex = vertexOf[records.ends.getInt(end)];
        weightedDegrees[vertex] += records.probabilities.getDouble(edge) - given;
        if (given == 0) {
          ends.add(vertex);
        }
      }
    }
    return ends;
  }

  private void addSmallKeys(int[] edges) {
    IntArrayList firstOfKey = new IntArrayList();
    for (int edge : edges) {
      for (int reason = records.firstReasons.getInt(edge);
          reason < records.firstReasons.getInt(edge + 1);
          reason++) {
        int key = records.reasonKeys.getInt(reason);
        if (keyGraph != null) {
          keyGraph.addReason(
              key,
              key < 0 ? -1 - key : records.linkOf(key),
              () -> records.labelOf(key),
              records.reasonProbabilities.getDouble(reason),
              vertexOf[records.ends.getInt(2 * edge)],
              vertexOf[records.ends.getInt(2 * edge + 1)]);
        }
        if (key < 0) {
          mainLinks.add(-1 - key, records.reasonProbabilities.getDouble(reason));
        } else if (keyPairs[key]++ == 0) {
          firstOfKey.add(reason);
        }
      }
    }
    for (int i = 0; i < firstOfKey.size(); i++) {
      int key = records.reasonKeys.getInt(firstOfKey.getInt(i));
      int holders = (int) Math.ceil((1 + Math.sqrt(1 + 8.0 * keyPairs[key])) / 2);
      mainLinks.addKey(
          records.linkOf(key),
          records.reasonProbabilities.getDouble(firstOfKey.getInt(i)),
          holders,
          () -> records.labelOf(key));
      keyPairs[key] = 0;
    }
  }

  private double keptWeight(double probability) {
    return Probability.kept(probability, minProbability) ? probability : 0;
  }
}
