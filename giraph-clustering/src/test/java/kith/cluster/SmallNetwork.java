package kith.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import kith.cluster.bsp.Algorithm;
import kith.cluster.bsp.Finished;
import kith.cluster.bsp.Loading;
import kith.cluster.bsp.Phase;
import kith.cluster.bsp.Post;
import kith.cluster.bsp.World;
import kith.core.avro.Edge;
import kith.core.network.Groups;
import kith.core.network.IntLists;
import kith.core.network.Parts;
import kith.core.storage.AvroFiles;
import kith.core.storage.Serialized;
import kith.core.testing.RandomCustomers;

/** A compact network in memory, on which a program runs superstep by superstep without Giraph. */
final class SmallNetwork {
  private final int size;
  private final int[] groupOf;

  /** Each customer's sorted attribute values, for swarms. */
  long[][] values;

  private final List<Edge> edges = new ArrayList<>();
  private Groups groups =
      new Groups(new int[0], new double[0], new IntLists.Builder().build(), new int[0]);

  @SuppressWarnings("ArrayRecordComponent")
  record Result(
      int[] communities, long edges, int supersteps, SetMultimap<Integer, Integer> members) {}

  /** A network without big keys, whose edges are added one by one. */
  SmallNetwork(int size) {
    this.size = size;
    groupOf = new int[size];
    Arrays.fill(groupOf, Groups.NONE);
  }

  SmallNetwork(RandomCustomers data, int threshold) {
    this(data.size);
    List<RandomCustomers.Key> big =
        data.keys.stream()
            .filter(key -> key.holders().size() > threshold)
            .sorted(Comparator.comparingInt(RandomCustomers.Key::link))
            .toList();
    List<IntList> sets = new ArrayList<>();
    IntLists.Builder keys = new IntLists.Builder();
    for (int customer = 0; customer < size; customer++) {
      int holder = customer;
      IntList held =
          IntArrayList.toList(
              IntStream.range(0, big.size())
                  .filter(key -> big.get(key).holders().contains(holder)));
      if (!held.isEmpty() && !sets.contains(held)) {
        sets.add(held);
        keys.addList(held);
      }
      groupOf[customer] = sets.indexOf(held);
    }
    groups =
        new Groups(
            big.stream().mapToInt(RandomCustomers.Key::link).toArray(),
            big.stream().mapToDouble(key -> data.probabilities[key.link()]).toArray(),
            keys.build(),
            IntStream.range(0, sets.size())
                .map(group -> (int) Arrays.stream(groupOf).filter(own -> own == group).count())
                .toArray());
    double[][] whole = data.weights(0);
    double[][] ofGroups = data.weights(key -> key.holders().size() > threshold, false);
    for (int a = 0; a < size; a++) {
      for (int b = 0; b < a; b++) {
        if (whole[a][b] > ofGroups[a][b]) {
          edges.add(new Edge(a, b, whole[a][b], ofGroups[a][b], List.of()));
        }
      }
    }
  }

  void link(int a, int b) {
    edges.add(new Edge(a, b, 1.0, 0.0, List.of()));
  }

  Result run(Algorithm algorithm, double minProbability, int slices) throws IOException {
    Parts parts =
        new Parts(IntStream.range(0, slices).mapToObj(part -> (size + part) / slices).toList());
    World world =
        new World(
            parts,
            groups,
            minProbability,
            new World.Reader() {
              @Override
              public int[] groupMembers(int part) {
                return Arrays.copyOfRange(groupOf, parts.start(part), parts.start(part + 1));
              }

              @Override
              public long[][] values(int part) {
                return Arrays.copyOfRange(values, parts.start(part), parts.start(part + 1));
              }

              @Override
              public void edges(int part, AvroFiles.Visitor<Edge> visitor) throws IOException {
                for (Edge edge : edges) {
                  if (parts.of(edge.getCustomer()) == part) {
                    visitor.visit(edge);
                  }
                }
              }
            });
    Phase[] phases =
        IntStream.range(0, slices)
            .mapToObj(part -> new Loading(algorithm, part))
            .toArray(Phase[]::new);
    ListMultimap<Integer, Post.Letter> mail = ArrayListMultimap.create();
    int supersteps = 0;
    int[] answer = {};
    for (; !(phases[0] instanceof Finished); supersteps++) {
      assertThat(supersteps).isLessThan(1000);
      ListMultimap<Integer, Post.Letter> next = ArrayListMultimap.create();
      List<int[]> reports = new ArrayList<>();
      // Backwards, since Giraph promises no order.
      for (int part = slices - 1; part >= 0; part--) {
        if (supersteps % 7 == slices && size < 1000) {
          phases[part] =
              Serialized.fromBytes(
                  Serialized.toBytes(phases[part]), Phase.class); // as after a checkpoint
        }
        Post post = new Post(slices, mail.get(part), answer);
        phases[part] = phases[part].step(world, post);
        post.dispatch(part, next::put);
        if (!post.toMaster().isEmpty()) {
          reports.add(post.toMaster().toIntArray());
        }
      }
      answer = reports.isEmpty() ? new int[0] : algorithm.master().answer(reports);
      mail = next;
    }
    int[] communities = new int[size];
    long edgeEnds = 0;
    SetMultimap<Integer, Integer> members = TreeMultimap.create();
    for (Phase phase : phases) {
      IntArrayList memberships = ((Finished) phase).memberships();
      for (int i = 0; i < memberships.size(); i += 2) {
        communities[memberships.getInt(i)] = memberships.getInt(i + 1);
        members.put(memberships.getInt(i + 1), memberships.getInt(i));
      }
      edgeEnds += ((Finished) phase).edgeEnds();
    }
    return new Result(communities, edgeEnds / 2, supersteps, members);
  }
}
