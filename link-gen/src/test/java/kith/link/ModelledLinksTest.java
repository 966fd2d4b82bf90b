package kith.link;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import kith.link.config.Selection;
import kith.link.counts.LinkReport;
import kith.link.geo.Sphere;
import kith.mapreduce.block.Layout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The probabilistic links against the formulas of docs/links.md, written out again here. */
class ModelledLinksTest {
  private static final double EARTH = 6_371_008.8;

  @TempDir java.nio.file.Path folder;

  private Linked holders(String link, String rows) throws IOException {
    return Linked.files(
        folder,
        "kith.yaml",
        "tables: {t: t.csv}\nlinks:\n  l: {table: t, customer: id, key: key, " + link + "}",
        "t.csv",
        "id,key,p\n" + rows);
  }

  private static String rows(String prefix, int count, IntFunction<String> key) {
    return IntStream.range(0, count)
        .mapToObj(i -> prefix + i + "," + key.apply(i) + ",0.3\n")
        .collect(joining());
  }

  @Test
  void anEmailLosesWorthWithItsHoldersUnlessTheTableKnowsBetter() throws IOException {
    String rows =
        rows("a", 2, i -> "anna@x.example")
            + rows("b", 5, i -> "Bea@x.example")
            + rows("c", 40, i -> "carl@x.example")
            + rows("d", 2, i -> "noemail@x.example");
    Linked modelled = holders("type: email, probability: 0.9", rows);
    assertThat(modelled.edges()).hasSize(1 + 10).contains(entry("a0-a1", 0.9));
    assertThat(modelled.edges().get("b0-b4"))
        .isCloseTo(0.9 / (1 + Math.pow(3 / 2.5, 4)), within(1e-12));
    assertThat(modelled.report().links().get("l").keys())
        .extracting(LinkReport.Keys::discounted, LinkReport.Keys::dropped)
        .containsExactly(1L, 2L);
    assertThat(holders("type: email, weight: p", rows).edges().values())
        .hasSize(1 + 10 + 780 + 1)
        .containsOnly(0.3);
  }

  @Test
  void rarityAndACapApplyToBigKeysAsToSmallOnes() throws IOException {
    Linked linked =
        holders(
            "rarity: true, max_holders: 50",
            rows("a", 3, i -> "x")
                + rows("b", 41, i -> "y")
                + rows("b", 41, i -> "y")
                + rows("c", 51, i -> "z"));
    assertThat(linked.edges())
        .hasSize(3 + 820)
        .contains(entry("a0-a2", 0.5), entry("b0-b7", 1 / 40.0));
    assertThat(linked.report().links().get("l").keys().dropped()).isEqualTo(1);
  }

  @Test
  void aLargerFirmLinksMoreWeaklyAndAnUnlistedProviderNotAtAll() throws IOException {
    Linked linked =
        holders(
            "type: domain",
            rows("a", 2, i -> i + "@small.example")
                + rows("b", 18, i -> i + "@large.example")
                + rows("c", 60, i -> i + "@freemail.example")
                + rows("d", 3, i -> i + "@gmail.com"));
    assertThat(linked.edges())
        .hasSize(1 + 153)
        .contains(entry("a0-a1", 0.5), entry("b0-b1", 0.5 / 3));
  }

  private record Place(
      String id, double latitude, double longitude, String name, String born, int town) {
    double metresTo(Place other) {
      double north = Math.sin(Math.toRadians(other.latitude - latitude) / 2);
      double east = Math.sin(Math.toRadians(other.longitude - longitude) / 2);
      return 2
          * EARTH
          * Math.asin(
              Math.sqrt(
                  north * north
                      + Math.cos(Math.toRadians(latitude))
                          * Math.cos(Math.toRadians(other.latitude))
                          * east
                          * east));
    }
  }

  private java.nio.file.Path write(List<Place> places, boolean towns) throws IOException {
    Files.writeString(
        folder.resolve("c.csv"),
        places.stream()
            .map(p -> Joiner.on(',').join(p.id, p.latitude, p.longitude, p.name, p.born, p.town))
            .collect(joining("\n", "id,lat,lon,name,born,town\n", "")));
    Files.writeString(folder.resolve("towns.csv"), "id,people,km2\n0,\"500,000\",2\n1,800,30\n");
    return Files.writeString(
        folder.resolve("kith.yaml"),
        """
        tables: {c: c.csv, towns: towns.csv}
        customers: {table: c, id: id, location: {latitude: lat, longitude: lon, town: town}}
        links:
          address: {type: address}
          family: {type: surname, table: c, key: name, probability: 0.8, area_radius: 200}
          birth: {type: birth_date, table: c, key: born, area_radius: 200}
        """
            + (towns ? "towns: {table: towns, id: id, population: people, area: km2}" : ""));
  }

  private static double worth(
      Place end, double distance, List<Place> matching, double radius, double area, double kin) {
    long around = matching.stream().filter(other -> end.metresTo(other) <= area).count();
    double strangers = Math.max(0, around - 2) * (distance * distance + 20 * 20) / (area * area);
    return Math.max(0, 1 - Math.pow(distance / radius, 4)) * kin / (kin + strangers);
  }

  private static double address(Place end, double distance, List<Place> all, boolean towns) {
    double worth = worth(end, distance, all, 50, 150, 0.7);
    if (towns && end.town < 2) {
      double density =
          all.stream().filter(other -> other.town == end.town).count()
              / (end.town == 0 ? 2e6 : 30e6);
      double building = 10 * Math.pow(1 + (end.town == 0 ? 50 : 0.08), 0.25);
      worth =
          Math.max(0, 1 - Math.pow(distance / 50, 4))
              * 0.7
              / (0.7 + density * Math.PI * (distance * distance + building * building));
    }
    long together = all.stream().filter(other -> end.metresTo(other) <= 10).count();
    return worth / (1 + Math.pow(Math.max(0, together - 2) / 6.0, 4));
  }

  private static double lesser(Place a, Place b, ToDoubleFunction<Place> worth) {
    double lesser = Math.min(worth.applyAsDouble(a), worth.applyAsDouble(b));
    return lesser < 0.05 ? 0 : lesser;
  }

  /** Each strip is longer than a tile is wide. */
  @ParameterizedTest
  @CsvSource({"45,9,true", "-20,180,false", "90,0,false", "-90,0,true", "0.001,0,false"})
  void spatialLinksEqualAllPairsAcrossTilesTheDateLineAndThePoles(
      double latitude, double longitude, boolean towns) throws IOException {
    Random random = new Random((long) latitude);
    List<Place> places = new ArrayList<>();
    double[] centre = Sphere.point(latitude, longitude);
    for (int i = 0; i < 700; i++) {
      double along = 5000 * (random.nextDouble() - 0.5);
      double[] point =
          IntStream.range(0, 3)
              .mapToDouble(
                  axis -> centre[axis] + along * (axis + 1) / 3 + 25 * random.nextGaussian())
              .toArray();
      Place same = i % 9 == 1 ? places.get(i - 1) : null;
      places.add(
          new Place(
              "c" + i,
              same != null ? same.latitude : Sphere.latitude(point),
              same != null ? same.longitude : Sphere.longitude(point),
              "name" + random.nextInt(1 + random.nextInt(12)),
              i % 4 == 0 ? "1900-01-01" : "1980-03-1" + random.nextInt(9),
              random.nextInt(3)));
    }
    Map<String, Double> expected = new HashMap<>();
    for (Place a : places) {
      List<Place> namesakes = places.stream().filter(other -> other.name.equals(a.name)).toList();
      List<Place> twins =
          places.stream()
              .filter(other -> other.born.equals(a.born) && !a.born.startsWith("1900"))
              .toList();
      for (Place b : places) {
        double d = a.metresTo(b);
        if (a.id.compareTo(b.id) < 0 && d < 100) {
          double miss =
              (1 - lesser(a, b, end -> address(end, d, places, towns)))
                  * (1
                      - (namesakes.contains(b)
                          ? 0.8 * lesser(a, b, end -> worth(end, d, namesakes, 100, 200, 0.3))
                          : 0))
                  * (1
                      - (twins.contains(b)
                          ? lesser(a, b, end -> worth(end, d, twins, 100, 200, 0.03))
                          : 0));
          expected.compute(Linked.pair(a.id, b.id), (pair, none) -> miss < 1 ? 1 - miss : null);
        }
      }
    }
    assertThat(expected).hasSizeGreaterThan(1000);
    Linked.config(
            write(places, towns), Selection.ALL, "kith.tasks=3", Layout.BUCKET_SETTING + "=2000")
        .assertEdges(expected);
  }

  @Test
  void notANumberIsAMissingCoordinateEvenWhereItIsASurname() throws IOException {
    List<Place> places =
        List.of(
            new Place("a", 45, 9, "Nan", "1980-01-02", 2),
            new Place("b", 45, 9, "Nan", "1980-01-03", 2),
            new Place("c", Double.NaN, Double.NaN, "Nan", "1980-01-02", 2));
    java.nio.file.Path config = write(places, false);
    Files.writeString(
        config, Files.readString(config).replace("c: c.csv", "c: {path: c.csv, missing: []}"));
    Linked linked = Linked.config(config, Selection.ALL);
    linked.assertEdges(Map.of("a-b", 1.0));
    assertThat(linked.report().links().get("address").rows().leftOut())
        .isEqualTo(Map.of("no_location", 1L));
    assertThat(linked.report().links().get("family").rows().leftOut()).doesNotContainKey("no_key");
  }

  @Test
  void crowdsOnOnePointAreNoHouseholdAndDoNotHideTheOneNextDoor() throws IOException {
    List<Place> places =
        Lists.newArrayList(
            new Place("a", 45.0005, 9, "x1", "1980-01-02", 2),
            new Place("b", 45.0005, 9, "x2", "1980-01-03", 2));
    for (int i = 0; i < 10_000; i++) {
      places.add(new Place("centre" + i, 45, 9, "name" + i / 2, "1980-01-02", 2));
      places.add(new Place("nowhere" + i, 0, 0, "name" + i / 2, "1980-01-02", 2));
    }
    Linked linked = Linked.config(write(places, false), Selection.ALL);
    linked.assertEdges(Map.of("a-b", 1.0));
    assertThat(linked.report().links().get("address").rows().leftOut())
        .isEqualTo(Map.of("crowded_place", 10_000L, "no_location", 10_000L));
  }
}
