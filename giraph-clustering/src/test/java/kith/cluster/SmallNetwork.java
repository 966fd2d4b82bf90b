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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kith.cluster.engine.Aggregate;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.EarlierRun;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Message;
import kith.cluster.engine.Phase;
import kith.cluster.engine.WorkerGraph;
import kith.core.Seeds;
import kith.core.avro.Edge;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import kith.core.network.NetworkReader;
import kith.core.network.Parts;
import kith.core.storage.Serialized;
import kith.core.testing.RandomCustomers;

/** A compact network in memory, on which a program runs superstep by superstep without Giraph. */
final class SmallNetwork {
  private final int size;
  private final int[] groupOf;

  /** Each customer's sorted attribute values, for swarms. */
  long[][] values;

  /** The run to start from, whose customers are this network's first ones. */
  Result earlier;

  private final List<Edge> edges = new ArrayList<>();
  private Groups groups =
      new Groups(new int[0], new double[0], new IntLists.Builder().build(), new int[0]);

  @SuppressWarnings("ArrayRecordComponent")
  record Result(
      int[] communities,
      long edges,
      int supersteps,
      SetMultimap<Integer, Integer> members,
      double[] strengths,
      Memberships.Choice choice) {}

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
    link(a, b, 1);
  }

  void link(int a, int b, double probability) {
    edges.add(new Edge(a, b, probability, 0.0, List.of()));
  }

  Result run(Algorithm algorithm, double minProbability, int slices) throws IOException {
    Parts parts =
        new Parts(IntStream.range(0, slices).mapToObj(part -> (size + part) / slices).toList());
    WorkerGraph graph =
        WorkerGraph.load(
            new NetworkReader() {
              @Override
              public Parts parts() {
                return parts;
              }

              @Override
              public Groups groups() {
                return groups;
              }

              @Override
              public int[] groupMembers(int part) {
                return Arrays.copyOfRange(groupOf, parts.start(part), parts.start(part + 1));
              }

              @Override
              public long[] identities(int part) {
                return IntStream.range(parts.start(part), parts.start(part + 1))
                    .mapToLong(customer -> Seeds.mix(0, customer))
                    .toArray();
              }

              @Override
              public long[][] values(int part) {
                return Arrays.copyOfRange(values, parts.start(part), parts.start(part + 1));
              }

              @Override
              public void edges(int part, EdgeVisitor visitor) {
                for (Edge edge : edges) {
                  if (parts.of(edge.getCustomer()) == part) {
                    visitor.visit(
                        edge.getCustomer(),
                        edge.getOther(),
                        edge.getProbability(),
                        edge.getGroupProbability());
                  }
                }
              }
            },
            minProbability,
            earlier == null
                ? null
                : part ->
                    new EarlierRun.Part(
                        Arrays.copyOfRange(
                            Arrays.copyOf(earlier.communities, size),
                            parts.start(part),
                            parts.start(part + 1)),
                        Arrays.copyOfRange(
                            Arrays.copyOf(earlier.strengths, size),
                            parts.start(part),
                            parts.start(part + 1))));
    List<Phase<Memberships>> phases =
        new ArrayList<>(IntStream.range(0, slices).mapToObj(algorithm::program).toList());
    ListMultimap<Integer, Message> inboxes = ArrayListMultimap.create();
    Aggregate heard = Aggregate.empty();
    int supersteps = 0;
    for (; !(phases.get(0) instanceof Phase.Done); supersteps++) {
      assertThat(supersteps).isLessThan(3000);
      ListMultimap<Integer, Message> next = ArrayListMultimap.create();
      Aggregate sent = Aggregate.empty();
      // Backwards, since Giraph promises no order.
      for (int part = slices - 1; part >= 0; part--) {
        Phase<Memberships> phase =
            supersteps % 7 == slices && size < 1000
                ? asAfterACheckpoint(phases.get(part))
                : phases.get(part);
        Mailbox mail = new Mailbox(part, slices, inboxes.get(part), heard);
        phases.set(part, phase.step(graph, mail));
        sent.add(mail.dispatch(next::put));
      }
      heard = sent.answer(algorithm.master());
      inboxes = next;
    }
    int[] communities = new int[size];
    long edgeEnds = 0;
    Memberships.Choice choice = null;
    Map<Long, Double> strengths = new HashMap<>();
    SetMultimap<Integer, Integer> members = TreeMultimap.create();
    for (Phase<Memberships> phase : phases) {
      Memberships result = ((Phase.Done<Memberships>) phase).result();
      Assignments found = result.communities();
      for (int i = 0; i < found.size(); i++) {
        communities[found.customer(i)] = found.label(i);
        members.put(found.label(i), found.customer(i));
      }
      edgeEnds += result.edgeEnds();
      choice = result.choice();
      for (int i = 0; result.strengths() != null && i < result.strengths().values().length; i++) {
        strengths.put(result.strengths().identities()[i], result.strengths().values()[i]);
      }
    }
    return new Result(
        communities,
        edgeEnds / 2,
        supersteps,
        members,
        IntStream.range(0, size)
            .mapToDouble(customer -> strengths.getOrDefault(Seeds.mix(0, customer), 0.0))
            .toArray(),
        choice);
  }

  @SuppressWarnings("unchecked")
  private static Phase<Memberships> asAfterACheckpoint(Phase<Memberships> phase)
      throws IOException {
    return Serialized.fromBytes(Serialized.toBytes(phase), Phase.class);
  }
}
