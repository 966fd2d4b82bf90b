package kith.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import kith.core.testing.RandomCustomers;
import kith.link.config.Selection;
import kith.link.counts.LinkReport;
import kith.link.keys.KeySizes;
import kith.mapreduce.block.Layout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
  @TempDir java.nio.file.Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 1000})
  void everyThresholdGivesTheBruteForceNetwork(int threshold) throws IOException {
    for (int seed = 0; seed < 10; seed++) {
      RandomCustomers data = RandomCustomers.of(seed, 80);
      Linked.config(
              data.write(folder.resolve("s" + seed), threshold),
              Selection.ALL,
              KeySizes.THRESHOLD + "=" + threshold,
              "kith.tasks=" + (1 + seed % 3),
              Layout.BUCKET_SETTING + (seed % 2 == 0 ? "=40" : "=3m"))
          .assertEdges(edgesOf(data));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void mediumKeysWithManyPairsAreKeptWholeAndGiveTheSameNetwork(int tasks) throws IOException {
    Random random = new Random(tasks);
    RandomCustomers data = new RandomCustomers(300, 0.5, 0.1, 1);
    for (int key = 0; key < 2500; key++) {
      int[] holders = random.ints(0, data.size).distinct().limit(2 + key % 34).toArray();
      data.keys.add(new RandomCustomers.Key(key % 7 % 2, new TreeSet<>(Ints.asList(holders))));
    }
    java.nio.file.Path config = data.write(folder, 1);
    Linked whole = Linked.config(config, Selection.ALL, "kith.tasks=" + tasks);
    Linked listed = Linked.config(config, Selection.ALL, KeySizes.THRESHOLD + "=32");
    whole.assertEdges(edgesOf(data));
    assertThat(whole.report().links()).isEqualTo(listed.report().links());
    assertThat(whole.report().ordinaryEdges()).isLessThan(listed.report().ordinaryEdges() / 4);
  }

  @Test
  void listedPairsAreTheSameInBatchesOfAnySize() throws IOException {
    Random random = new Random(1);
    List<String> ids =
        IntStream.range(0, 60)
            .mapToObj(id -> List.of("", "0", "\u00e9", "v1.", "customer-").get(id % 5) + id)
            .toList();
    StringBuilder rows = new StringBuilder("a,b,w\nalone,,1\n");
    Map<String, Double> expected = new HashMap<>();
    for (int row = 0; row < 1500; row++) {
      String a = ids.get(row % ids.size());
      String b = ids.get(random.nextInt(ids.size()));
      double weight = random.nextInt(5) / 4.0;
      rows.append(a + "," + b + "," + weight + "\n");
      if (weight > 0 && !a.equals(b)) {
        expected.merge(Linked.pair(a, b), weight, Math::max);
      }
    }
    Linked one =
        Linked.files(
            folder,
            "kith.yaml",
            "tables: {t: t.csv}\nlinks: {l: {type: pairs, table: t, source: a, target: b, weight: w}}",
            "t.csv",
            rows.toString());
    Linked many =
        Linked.config(
            folder.resolve("kith.yaml"),
            Selection.ALL,
            "kith.pairs.batchIds=7",
            "kith.tasks=3",
            Layout.BUCKET_SETTING + "=5000");
    one.assertEdges(expected);
    many.assertEdges(expected);
    assertThat(many.customers()).containsAll(ids).contains("alone").hasSize(ids.size() + 1);
    assertThat(many.report().links()).isEqualTo(one.report().links());
  }

  private static Map<String, Double> edgesOf(RandomCustomers data) {
    double[][] weights = data.weights(0);
    Map<String, Double> edges = new HashMap<>();
    for (int a = 0; a < data.size; a++) {
      for (int b = 0; b < a; b++) {
        if (weights[a][b] > 0) {
          edges.put(Linked.pair(RandomCustomers.id(a), RandomCustomers.id(b)), weights[a][b]);
        }
      }
    }
    return edges;
  }

  private static final String[] INSURER = {
    "kith.yaml",
        """
        tables: {people: people.csv, roles: roles.csv, quotes: quotes.csv}
        customers: {table: people, id: id, person: code, registered: day}
        links:
          broker: {table: roles, via: {table: quotes, column: quote}, key: agent, probability: 0.5, ignore: fake.txt}
          quote: {table: roles, key: quote, probability: 0.2}
        """,
    "people.csv",
        """
        id,code,day
        1,ann,2016-03-01
        2,ANN,2015-01-01
        007,Ren\u00e9,2016-01-01
        8,RENE\u0301,2016-06-01
        7,bob,2016-06-30
        9,N/A,2016-02-02
        ,eve,2016-02-02
        10,zoe,
        """,
    "roles.csv",
        "quote,id\nq1,1\nq2,2\nq3,007\nq4,7\nq4,8\nq5,9\nq6,99\nq7,10\nq8,10\n,7\nq1,NULL\n",
    "quotes.csv", "quote,agent\nq1,A\nq2,a\nq3, A \nq4,B\nq5,B\nq6,B\nq7,test\nq8,\\N\n",
    "fake.txt", "TEST\r\n"
  };

  @Test
  void recordsBecomePersonsAndEveryRowIsAccountedFor() throws IOException {
    Linked linked = Linked.files(folder, INSURER);
    assertThat(linked.customers()).containsExactly("ANN", "RENE\u0301", "bob", "zoe");
    linked.assertEdges(Map.of("ANN-RENE\u0301", 0.5, "RENE\u0301-bob", 0.6));
    assertThat(linked.report().records())
        .isEqualTo(new LinkReport.Rows(8, Map.of("no_id", 1L, "no_person_code", 1L)));
    assertThat(linked.report().links().get("broker").rows())
        .isEqualTo(
            new LinkReport.Rows(
                11,
                Map.of(
                    "no_customer",
                    1L,
                    "no_key",
                    2L,
                    "ignored_key",
                    1L,
                    "unknown_customer",
                    1L,
                    "customer_left_out",
                    1L)));
  }

  @Test
  void personsAndJoinsAreTheSameInManyBuckets() throws IOException {
    Linked one = Linked.files(folder, INSURER);
    Linked many =
        Linked.config(folder.resolve("kith.yaml"), Selection.ALL, Layout.BUCKET_SETTING + "=10");
    assertThat(many.edges()).isEqualTo(one.edges());
    assertThat(many.report()).isEqualTo(one.report());
  }

  @Test
  void aPersonsEarliestDateCountsAndBothEndsAreIncluded() throws IOException {
    Selection period =
        new Selection(
            ImmutableSet.of("broker"),
            ImmutableMap.of("broker", 0.25),
            LocalDate.of(2016, 1, 1),
            LocalDate.of(2016, 6, 30));
    Linked linked = Linked.files(folder, period, INSURER);
    linked.assertEdges(Map.of("RENE\u0301-bob", 0.25));
    assertThat(linked.report().records().leftOut())
        .contains(entry("outside_period", 2L), entry("no_registration_date", 1L));
  }

  @Test
  void listedPairsTakeTheirHighestWeightAndCountEachLostRowOnce() throws IOException {
    Linked linked =
        Linked.files(
            folder,
            "kith.yaml",
            """
            tables: {people: people.csv, friends: friends.csv}
            customers: {table: people, id: id}
            links:
              friend: {type: pairs, table: friends, source: a, target: b, weight: w, probability: 0.5}
            """,
            "people.csv",
            "id\nx\ny\nz\n",
            "friends.csv",
            "a,b,w\nx,y,0.2\ny,x,0.8\nx,x,1\nx,z,0\ny,z,\nu,v,1\nx,u,1\n");
    linked.assertEdges(Map.of("x-y", 0.4));
    assertThat(linked.report().leftOutByReason())
        .isEqualTo(Map.of("same_customer", 1L, "no_weight", 2L, "unknown_customer", 2L));
  }

  @Test
  void withoutACustomerTableTheLinksNameTheCustomers() throws IOException {
    Linked linked =
        Linked.files(
            folder,
            "kith.yaml",
            "tables: {t: t.csv}\nlinks:\n  code: {table: t, customer: id, key: code, case_sensitive: true}\n",
            "t.csv",
            "id,code\na,X\nb,X\nc,x\nd,\n");
    assertThat(linked.customers()).containsExactly("a", "b", "c", "d");
    linked.assertEdges(Map.of("a-b", 1.0));
  }
}
