package kith.profile.evaluation;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import com.google.common.math.Stats;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.collect.Bytes;
import kith.core.network.SizeCount;
import kith.core.testing.Oracle;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.mapreduce.testing.LocalJobs;
import kith.profile.quality.Agreement;
import kith.profile.quality.Likeness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QualityTest {
  @TempDir java.nio.file.Path folder;

  /** Sends a list for each customer: its communities in a run, or its values. */
  private record Listed(ById.Tag tag, ImmutableList<int[]> ofCustomer) implements Source {
    Listed(ById.Tag tag, List<Set<Integer>> sets) {
      this(
          tag,
          sets.stream().map(set -> Ints.toArray(new TreeSet<>(set))).collect(toImmutableList()));
    }

    @Override
    public long bytes() {
      return 20;
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      for (int customer = 0; customer < ofCustomer.size(); customer++) {
        Bytes id = Bytes.of("c" + customer);
        if (tag == ById.Tag.VALUES) {
          ById.Described.send(
              out, id, Arrays.stream(ofCustomer.get(customer)).asLongStream().toArray());
        } else {
          ById.Placed.send(out, tag, id, ofCustomer.get(customer));
        }
      }
    }
  }

  /** With one to three tasks, and one to eight buckets. */
  private Jobs jobs(int seed) {
    return LocalJobs.in(
        folder,
        "kith.tasks=" + (1 + seed / 2 % 3),
        "kith.bucket.bytes=" + (seed % 4 == 0 ? 100 : 5));
  }

  private Agreement agreement(int seed, List<Set<Integer>> a, List<Set<Integer>> b)
      throws IOException {
    return AgreementJobs.run(
            jobs(seed),
            List.of(
                new Listed(ById.Tag.CUSTOMER, a), new Listed(ById.Tag.CUSTOMER_OF_OTHER_RUN, b)))
        .agreement();
  }

  private Likeness likeness(
      int seed, List<Set<Integer>> own, List<Set<Integer>> values, long budget) throws IOException {
    Multiset<Integer> sizes =
        Multisets.copyHighestCountFirst(HashMultiset.create(Iterables.concat(own)));
    List<Integer> byRank = List.copyOf(sizes.elementSet());
    List<Set<Integer>> ranks =
        Lists.transform(
            own,
            some ->
                some.stream()
                    .map(community -> 1 + byRank.indexOf(community))
                    .collect(toImmutableSet()));
    return LikenessJobs.run(
        jobs(seed),
        List.of(new Listed(ById.Tag.CUSTOMER, ranks), new Listed(ById.Tag.VALUES, values)),
        byRank.stream()
            .map(community -> new SizeCount(sizes.count(community), 1))
            .collect(toImmutableList()),
        budget);
  }

  private static List<Set<Integer>> partition(int... labels) {
    return Arrays.stream(labels).mapToObj(Set::of).toList();
  }

  private static List<Set<Integer>> randomSets(Random random, int size, int most, int range) {
    return Stream.<Set<Integer>>generate(
            () -> random.ints(random.nextInt(most + 1), 0, range).boxed().collect(toImmutableSet()))
        .limit(size)
        .toList();
  }

  /** The examples of scikit-learn's guide to clustering metrics. */
  @Test
  void publishedExamples() throws IOException {
    Agreement agreement = agreement(3, partition(0, 0, 1, 1, 2, 2), partition(0, 0, 0, 1, 1, 1));
    assertThat(agreement.omega()).isCloseTo(0.24, within(0.005));
    assertThat(agreement.nmi()).isCloseTo(0.5158, within(0.0001));
    assertThat(agreement(3, partition(1, 1, 0, 0), partition(0, 0, 1, 1)))
        .isEqualTo(new Agreement(4, 1, 1, 1, 1, 1));
  }

  @Test
  void agreementEqualsACountOfEveryPair() throws IOException {
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      int n = 15 + random.nextInt(40);
      List<Set<Integer>> a = randomSets(random, n, 1 + seed % 3, 2 + seed % 5);
      List<Set<Integer>> b = randomSets(random, n, 1 + seed % 2, 3);
      double[][] joint = new double[5][5];
      for (int u = 0; u < n; u++) {
        for (int v = 0; v < u; v++) {
          joint[Sets.intersection(a.get(u), a.get(v)).size()][
                  Sets.intersection(b.get(u), b.get(v)).size()] +=
              2.0 / n / (n - 1);
        }
      }
      IntToDoubleFunction inA = j -> Arrays.stream(joint[j]).sum();
      IntToDoubleFunction inB = k -> Arrays.stream(joint).mapToDouble(row -> row[k]).sum();
      double observed = IntStream.range(0, 5).mapToDouble(j -> joint[j][j]).sum();
      double chance =
          IntStream.range(0, 5).mapToDouble(j -> inA.applyAsDouble(j) * inB.applyAsDouble(j)).sum();
      double both = 1 - inA.applyAsDouble(0) - inB.applyAsDouble(0) + joint[0][0];
      double precision = both / (1 - inA.applyAsDouble(0));
      double recall = both / (1 - inB.applyAsDouble(0));
      Agreement found = agreement(seed, a, b);
      if (both > 1e-9) {
        Oracle.assertClose(
            "agreement",
            new double[] {
              found.omega(), found.precision(), found.recall(), found.f1(), found.nmi()
            },
            new double[] {
              (observed - chance) / (1 - chance),
              precision,
              recall,
              2 * precision * recall / (precision + recall),
              nmi(a, b)
            });
      }
    }
  }

  private static double term(double share) {
    return share == 0 ? 0 : -share * Math.log(share);
  }

  private static double entropy(int n, IntFunction<Object> value) {
    return HashMultiset.create(IntStream.range(0, n).mapToObj(value).toList()).entrySet().stream()
        .mapToDouble(entry -> term(entry.getCount() / (double) n))
        .sum();
  }

  private static double nmi(List<Set<Integer>> a, List<Set<Integer>> b) {
    int n = a.size();
    if (Stream.concat(a.stream(), b.stream()).allMatch(own -> own.size() < 2)) {
      IntFunction<Object> x = u -> a.get(u).isEmpty() ? u : a.get(u);
      IntFunction<Object> y = u -> b.get(u).isEmpty() ? u : b.get(u);
      return 2
          - 2 * entropy(n, u -> List.of(x.apply(u), y.apply(u))) / (entropy(n, x) + entropy(n, y));
    }
    double[] ofA = entropyAndRest(a, b);
    double[] ofB = entropyAndRest(b, a);
    return (ofA[0] - ofA[1] + ofB[0] - ofB[1]) / 2 / Math.max(ofA[0], ofB[0]);
  }

  private static double[] entropyAndRest(List<Set<Integer>> a, List<Set<Integer>> b) {
    int n = a.size();
    double[] sums = new double[2];
    for (int x : ImmutableSet.copyOf(Iterables.concat(a))) {
      double rest = entropy(n, u -> a.get(u).contains(x));
      sums[0] += rest;
      for (int y : ImmutableSet.copyOf(Iterables.concat(b))) {
        int[] cells = new int[4];
        IntStream.range(0, n)
            .forEach(u -> cells[(a.get(u).contains(x) ? 2 : 0) + (b.get(u).contains(y) ? 1 : 0)]++);
        double[] terms =
            Arrays.stream(cells).mapToDouble(count -> term(count / (double) n)).toArray();
        if (terms[0] + terms[3] >= terms[1] + terms[2]) {
          rest = Math.min(rest, Arrays.stream(terms).sum() - entropy(n, u -> b.get(u).contains(y)));
        }
      }
      sums[1] += rest;
    }
    return sums;
  }

  @Test
  void likenessEqualsItsDefinitionAndASampleComesClose() throws IOException {
    for (int seed = 0; seed < 6; seed++) {
      Random random = new Random(seed);
      int n = seed == 0 ? 1500 : 60;
      List<Set<Integer>> own = randomSets(random, n, 2, 4);
      List<Set<Integer>> values = randomSets(random, n, 4, 6);
      DoubleArrayList tanimotos = new DoubleArrayList();
      DoubleArrayList silhouettes = new DoubleArrayList();
      for (int u = 0; u < n; u++) {
        int member = u;
        double[] distances =
            IntStream.range(0, 4)
                .mapToDouble(community ->
                    IntStream.range(0, n)
                        .filter(v -> v != member && own.get(v).contains(community))
                        .mapToDouble(v ->
                            1
                                - Sets.intersection(values.get(member), values.get(v)).size()
                                    / Math.max(
                                        1.0, Sets.union(values.get(member), values.get(v)).size()))
                        .average()
                        .orElseThrow())
                .toArray();
        double b =
            IntStream.range(0, 4)
                .filter(other -> !own.get(member).contains(other))
                .mapToDouble(other -> distances[other])
                .min()
                .orElseThrow();
        for (int community : own.get(u)) {
          tanimotos.add(1 - distances[community]);
          silhouettes.add((b - distances[community]) / Math.max(b, distances[community]));
        }
      }
      Likeness exact = likeness(seed, own, values, Likeness.BUDGET);
      Oracle.assertClose(
          "likeness",
          new double[] {exact.tanimoto(), exact.silhouette(), exact.sampled()},
          new double[] {Stats.meanOf(tanimotos), Stats.meanOf(silhouettes), 0});
      Likeness sampled = likeness(seed, own, values, 1000);
      assertThat(sampled.sampled()).isPositive();
      assertThat(sampled.tanimoto()).isCloseTo(exact.tanimoto(), within(0.03));
      assertThat(sampled.silhouette()).isCloseTo(exact.silhouette(), within(0.03));
    }
  }
}
