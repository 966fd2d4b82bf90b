package kith.core.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small random customer database, which knows its network by brute force from the definition. */
public final class RandomCustomers {
  private static final double[] PROBABILITIES = {1, 1, 0.9, 0.5, 0.5, 0.3, 0.02};

  public final int size;

  /** The probability of each link. The last link lists pairs, and the others have keys. */
  public final double[] probabilities;

  public final List<Key> keys = new ArrayList<>();
  public final List<Pair> pairs = new ArrayList<>();

  public record Key(int link, SortedSet<Integer> holders) {}

  public record Pair(int a, int b, double weight) {}

  public RandomCustomers(int size, double... probabilities) {
    this.size = size;
    this.probabilities = probabilities;
  }

  public static RandomCustomers of(long seed, int maxSize) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    int size = 2 + random.nextInt(maxSize - 1);
    RandomCustomers data =
        new RandomCustomers(
            size,
            random
                .ints(2 + random.nextInt(4), 0, PROBABILITIES.length)
                .mapToDouble(i -> PROBABILITIES[i])
                .toArray());
    for (int link = 0; link < data.pairLink(); link++) {
      int largest = 2 + random.nextInt(1 + size / (1 + random.nextInt(8)));
      for (int count = random.nextInt(2 + size / 3); count > 0; count--) {
        int holders = 1 + (int) (largest * Math.pow(random.nextDouble(), 2));
        data.keys.add(
            new Key(link, new TreeSet<>(random.ints(holders + 1, 0, size).boxed().toList())));
      }
    }
    for (int count = random.nextInt(1 + size); count > 0; count--) {
      data.pairs.add(
          new Pair(random.nextInt(size), random.nextInt(size), (1 + random.nextInt(4)) / 4.0));
    }
    return data;
  }

  public int pairLink() {
    return probabilities.length - 1;
  }

  /** The edge weights, counting only the keys that pass and, if asked, the listed pairs. */
  public double[][] weights(java.util.function.Predicate<Key> counts, boolean withPairs) {
    double[][][] best = new double[size][size][probabilities.length];
    for (Key key : keys) {
      for (int a : counts.test(key) ? key.holders() : Set.<Integer>of()) {
        for (int b : key.holders()) {
          best[a][b][key.link()] = probabilities[key.link()];
        }
      }
    }
    for (Pair pair : withPairs ? pairs : List.<Pair>of()) {
      double p =
          Math.max(best[pair.a()][pair.b()][pairLink()], pair.weight() * probabilities[pairLink()]);
      best[pair.a()][pair.b()][pairLink()] = p;
      best[pair.b()][pair.a()][pairLink()] = p;
    }
    double[][] weights = new double[size][size];
    for (int a = 0; a < size; a++) {
      for (int b = 0; b < size; b++) {
        weights[a][b] =
            a == b ? 0 : 1 - Arrays.stream(best[a][b]).reduce(1, (miss, p) -> miss * (1 - p));
      }
    }
    return weights;
  }

  /** The weights of the edges that are kept. */
  public double[][] weights(double minProbability) {
    double[][] weights = weights(key -> true, true);
    for (double[] row : weights) {
      Arrays.setAll(row, i -> row[i] >= minProbability - 1e-9 ? row[i] : 0);
    }
    return weights;
  }

  public static String id(int customer) {
    return "C" + customer;
  }

  public static int customer(String id) {
    return Integer.parseInt(id.substring(1));
  }

  /** Writes the tables with their rows shuffled, and returns the config. */
  public java.nio.file.Path write(java.nio.file.Path folder, long order) throws IOException {
    Files.createDirectories(folder);
    StringBuilder tables =
        new StringBuilder("tables:\n  customers: customers.csv\n  pairs: pairs.csv\n");
    StringBuilder links = new StringBuilder("customers: {table: customers, id: id}\nlinks:\n");
    table(folder, "customers", "id", IntStream.range(0, size).mapToObj(RandomCustomers::id), order);
    for (int link = 0; link < pairLink(); link++) {
      int own = link;
      table(
          folder,
          "t" + link,
          "id,key",
          IntStream.range(0, keys.size())
              .filter(key -> keys.get(key).link() == own)
              .boxed()
              .flatMap(key ->
                  keys.get(key).holders().stream().map(holder -> id(holder) + ",key-" + key)),
          order);
      tables.append("  t" + link + ": t" + link + ".csv\n");
      links.append(
          "  l"
              + link
              + ": {table: t"
              + link
              + ", key: key, probability: "
              + probabilities[link]
              + "}\n");
    }
    table(
        folder,
        "pairs",
        "a,b,w",
        pairs.stream().map(pair -> id(pair.a()) + "," + id(pair.b()) + "," + pair.weight()),
        order);
    links.append(
        "  listed: {type: pairs, table: pairs, source: a, target: b, weight: w, probability: "
            + probabilities[pairLink()]
            + "}\n");
    return Files.writeString(folder.resolve("kith.yaml"), tables.append(links));
  }

  private static void table(
      java.nio.file.Path folder, String name, String header, Stream<String> rows, long order)
      throws IOException {
    List<String> lines = new ArrayList<>(rows.toList());
    Collections.shuffle(lines, new Random(order));
    lines.add(0, header);
    Files.write(folder.resolve(name + ".csv"), lines);
  }
}
