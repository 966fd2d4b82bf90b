package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlantedSwarmTest {
  @TempDir Path folder;

  private void assertSameOnThreeTasks(String algorithm) {
    Path again = folder.resolve("again");
    Cli.succeed(
        "run",
        folder.resolve("kith.yaml"),
        "--output",
        again,
        "--algorithm",
        algorithm,
        "-D kith.tasks=3");
    Cli.assertSameResult(again, folder.resolve("run"));
  }

  /** Forty circles with six values each. Members lack some, have others, and a fifth are in two. */
  @ParameterizedTest
  @CsvSource({"ppsoc,1", "alpa,2", "psoc,3"})
  void overlappingCirclesAreRecovered(String algorithm, int seed) throws IOException {
    Planted planted = new Planted(seed);
    Random random = planted.random;
    for (int customer = 0; customer < 1200; customer++) {
      int second = random.nextInt(5) == 0 ? random.nextInt(40) : customer % 40;
      for (int circle : new TreeSet<>(List.of(customer % 40, second))) {
        planted.join(customer, circle, 0.25);
        for (int value = 0; value < 6; value++) {
          if (random.nextInt(20) > 0) {
            planted.hold(customer, "c" + circle + "-" + value);
          }
        }
      }
      planted.hold(customer, "noise" + random.nextInt(200));
      planted.link(customer, random.nextInt(1200));
    }
    JsonNode found = planted.recover(folder, algorithm);
    assertThat(found.get("omega").asDouble()).isGreaterThanOrEqualTo(0.9);
    assertThat(found.get("truth_rows").asInt()).isEqualTo(planted.memberships());
    assertThat(Cli.rows(folder.resolve("run/members.csv"))).hasSizeGreaterThan(1300);
    assertThat(Cli.rows(folder.resolve("run/communities.csv")).get(0).get("pattern"))
        .containsPattern("^likes=c(\\d+)-\\d.* \\| likes=c\\1-");
    assertSameOnThreeTasks(algorithm);
  }

  /** Circles of six leave many a particle alone on its island, which only migration mends. */
  @Test
  void aSwarmThatWorksAloneNeedsBothItsMotionAndItsMigration() throws IOException {
    Planted planted = new Planted(7);
    for (int customer = 0; customer < 900; customer++) {
      planted.join(customer, customer % 150, 0.8);
      for (int value = 0; value < 6; value++) {
        if (planted.random.nextInt(20) > 0) {
          planted.hold(customer, "c" + customer % 150 + "-" + value);
        }
      }
      planted.hold(customer, "noise" + planted.random.nextInt(200));
      planted.link(customer, planted.random.nextInt(900));
    }
    double whole = omega(planted, "ppsoc --refine false");
    assertSameOnThreeTasks("ppsoc --refine false");
    assertThat(omega(planted, "ppsoc --refine false --max-velocity 0")).isLessThan(whole - 0.2);
    assertThat(omega(planted, "psoc --refine false")).isLessThan(whole - 0.1);
    assertThat(whole).isGreaterThan(0.55);
  }

  private double omega(Planted planted, String algorithm) throws IOException {
    return planted.recover(folder, algorithm + " --overwrite").get("omega").asDouble();
  }

  /** Circles share the first columns, but for errors. Other columns, and outsiders, are random. */
  private static void fillColumns(Planted planted, int customer, int[] shared, int[] choices) {
    for (int column = 0; column < choices.length; column++) {
      boolean keeps = column < shared.length && planted.random.nextInt(30) > 0;
      int value = keeps ? shared[column] : planted.random.nextInt(choices[column]);
      planted.hold(customer, column + ":" + value);
    }
  }

  private static int[] draw(Random random, int[] choices, int columns) {
    return Arrays.stream(choices).limit(columns).map(random::nextInt).toArray();
  }

  /** Strangers often share values here, and a circle's members differ in some. */
  @Test
  void circlesThatShareTownProductAndAgeAreRecoveredAmongOutsiders() throws IOException {
    Planted planted = new Planted(4);
    int[] choices = {30, 6, 6, 2, 4};
    for (int circle = 0; circle < 60; circle++) {
      int[] shared = circle < 50 ? draw(planted.random, choices, 3) : new int[0];
      for (int customer = 40 * circle; customer < 40 * (circle + 1); customer++) {
        if (circle < 50) {
          planted.join(customer, circle, 0.2);
        }
        fillColumns(planted, customer, shared, choices);
        planted.link(customer, planted.random.nextInt(2400));
      }
    }
    assertThat(planted.recover(folder, "ppsoc").get("omega").asDouble())
        .isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void rareValuesThatIgnoreTheLinksGiveNoCommunityAndSayWhy() throws IOException {
    Planted planted = new Planted(6);
    for (int customer = 0; customer < 1000; customer++) {
      fillColumns(planted, customer, new int[0], new int[] {200, 200, 200, 200});
      for (int link = 0; link < 4; link++) {
        planted.link(customer, planted.random.nextInt(1000));
      }
    }
    Path run = folder.resolve("run");
    assertThat(
            Cli.succeed("run", planted.write(folder), "--output", run, "--algorithm=ppsoc").out())
        .contains("No community was found. Linked customers are no more alike than chance");
  }

  /** Everyone in a book is linked to everyone else, so only the values tell the segments apart. */
  @Test
  void segmentsInsideLargeBooksAreRecovered() throws IOException {
    Planted planted = new Planted(5);
    int[] choices = {100, 20, 20, 20, 10};
    for (int circle = 0; circle < 90; circle++) {
      int[] shared = draw(planted.random, choices, 4);
      for (int customer = 40 * circle; customer < 40 * (circle + 1); customer++) {
        planted.join(customer, circle, 0);
        planted.serve(customer, circle % 3);
        fillColumns(planted, customer, shared, choices);
      }
    }
    assertThat(planted.recover(folder, "ppsoc").get("omega").asDouble())
        .isGreaterThanOrEqualTo(0.9);
    assertSameOnThreeTasks("ppsoc");
  }
}
