package kith.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
  @TempDir Path folder;

  /** Runs on cliques, each given as the letters of its members. Returns each clique's id. */
  private Map<String, String> run(String name, String previous, String... cliques)
      throws IOException {
    Files.writeString(
        folder.resolve("t.csv"),
        Arrays.stream(cliques)
            .flatMap(clique -> clique.chars().mapToObj(member -> (char) member + ",k" + clique))
            .collect(joining("\n", "id,key\n", "")));
    Path config =
        Files.writeString(
            folder.resolve("kith.yaml"),
            "tables: {t: t.csv}\nlinks: {k: {table: t, customer: id, key: key}}");
    Cli.succeed(
        "run",
        config,
        "--output",
        folder.resolve(name),
        "-D kith.tasks=2 -D kith.bucket.bytes=30",
        previous.isEmpty() ? "" : "--previous=" + folder.resolve(previous));
    Map<String, String> ids = new HashMap<>();
    Cli.rows(folder.resolve(name).resolve("members.csv")).stream()
        .collect(
            Collectors.groupingBy(
                row -> row.get("community"),
                Collectors.mapping(row -> row.get("customer"), joining())))
        .forEach((id, members) -> ids.put(members, id));
    return ids;
  }

  @Test
  void plantedChangesAreReportedAndARetiredIdNeverReturns() throws IOException {
    Map<String, String> first =
        run("first", "", "abc", "defg", "hi", "jklmnop", "qr", "stuv", "wxy");
    Map<String, String> second =
        run("second", "first", "abc", "defghi", "jklm", "nop", "stu", "vwxy", "12");
    assertThat(Stream.of("abc", "defghi", "jklm", "stu", "vwxy").map(second::get))
        .isEqualTo(Stream.of("abc", "defg", "jklmnop", "stuv", "wxy").map(first::get).toList());
    assertThat(
            Cli.rows(folder.resolve("second/changes.csv")).stream()
                .map(row -> String.join(",", row.values())))
        .containsExactlyInAnyOrder(
            "birth," + second.get("12") + ",,2,,",
            "death,," + first.get("qr") + ",2,,2",
            "merge," + first.get("defg") + "," + first.get("hi") + ",2,,2",
            "split," + second.get("nop") + "," + first.get("jklmnop") + ",3,,7",
            resized("growth", first.get("defg"), 6, 4),
            resized("growth", first.get("wxy"), 4, 3),
            resized("shrinkage", first.get("jklmnop"), 4, 7),
            resized("shrinkage", first.get("stuv"), 3, 4),
            "move," + first.get("wxy") + "," + first.get("stuv") + ",1,v,",
            "join," + second.get("12") + ",,1,1,",
            "join," + second.get("12") + ",,1,2,",
            "leave,," + first.get("qr") + ",1,q,",
            "leave,," + first.get("qr") + ",1,r,");

    run("third", "second", "abc");
    Map<String, String> fourth = run("fourth", "third", "abc", "qr");
    assertThat(fourth.get("abc")).isEqualTo(first.get("abc"));
    assertThat(fourth.get("qr")).isNotIn(first.values()).isNotIn(second.values());
  }

  private static String resized(String kind, String id, int size, int before) {
    return Joiner.on(',').join(kind, id, id, size, "", before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lpa", "leiden"})
  void aCustomerWithNoKeysChangesNothing(String algorithm) throws IOException {
    Path config = Cli.copyExample(folder);
    Cli.succeed("run", config, "--output", folder.resolve("a"), "--algorithm", algorithm);
    Files.writeString(
        folder.resolve("customers.csv"),
        "N1,N1,2016-01-01,X,1990-01-01,Lakeside,45,9,car,26,no\n",
        StandardOpenOption.APPEND);
    Cli.succeed(
        "run",
        config,
        "--output",
        folder.resolve("b"),
        "--algorithm",
        algorithm,
        "--seed 2 --previous",
        folder.resolve("a"));
    assertThat(Cli.rows(folder.resolve("b/changes.csv"))).isEmpty();
    assertThat(Cli.rows(folder.resolve("b/leads.csv")))
        .isNotEmpty()
        .allMatch(lead -> lead.get("new").equals("false"));
  }

  @Test
  void ringsKeepTheirIdsAndWhatIsNewIsMarked() throws IOException {
    Path config = Cli.copyExample(folder);
    Cli.succeed("run", config, "--output", folder.resolve("a"));
    // Ring 4 gains members, a known case is found in it, and ten strangers start to use one device.
    StringBuilder logins = new StringBuilder();
    String device =
        Cli.rows(folder.resolve("logins.csv")).stream()
            .filter(row -> row.get("customer_id").equals("C2013"))
            .findFirst()
            .orElseThrow()
            .get("device");
    IntStream.of(100, 200, 300).forEach(id -> logins.append("C0" + id + "," + device + "\n"));
    IntStream.rangeClosed(10, 19).forEach(id -> logins.append("C1" + (id - 10) + "50,burner\n"));
    Files.writeString(folder.resolve("logins.csv"), logins, StandardOpenOption.APPEND);
    Path customers = folder.resolve("customers.csv");
    Files.writeString(
        customers, Files.readString(customers).replaceAll("(?m)^(C2020,.*),no$", "$1,yes"));
    Cli.succeed("run", config, "--output", folder.resolve("b"), "--previous", folder.resolve("a"));

    Map<String, Map<String, String>> rings =
        Maps.uniqueIndex(Cli.rows(folder.resolve("b/rings.csv")), row -> row.get("ring"));
    assertThat(rings.get("4"))
        .containsEntry("size", "13")
        .containsEntry("previous_size", "10")
        .containsEntry("new", "false");
    assertThat(rings.values())
        .filteredOn(ring -> ring.get("new").equals("true"))
        .singleElement()
        .matches(ring -> ring.get("ring").equals("6") && ring.get("size").equals("10"));
    assertThat(Cli.rows(folder.resolve("b/leads.csv")))
        .filteredOn(lead -> lead.get("ring").equals("4") && lead.get("new").equals("true"))
        .hasSize(3);
    assertThat(Cli.rows(folder.resolve("b/changes.csv")))
        .filteredOn(row -> row.get("change").equals("case"))
        .extracting(row -> row.get("customer"))
        .containsExactly("P96380");
  }

  @Test
  void withOnePercentMoreCustomersUnchangedCommunitiesKeepTheirIds() throws IOException {
    Cli.succeed("run", Cli.EXAMPLE, "--output", folder.resolve("a"), "--to 2016-06-28");
    Cli.succeed(
        "run", Cli.EXAMPLE, "--output", folder.resolve("b"), "--previous", folder.resolve("a"));
    MapDifference<Set<String>, String> ids = Maps.difference(idsByMembers("a"), idsByMembers("b"));
    assertThat(
            Cli.summary(folder.resolve("b")).get("customers").asDouble()
                / Cli.summary(folder.resolve("a")).get("customers").asDouble())
        .isGreaterThan(1.008);
    assertThat(ids.entriesInCommon()).hasSizeGreaterThan(200);
    assertThat(ids.entriesDiffering()).isEmpty();

    assertThat(Cli.succeed("compare", folder.resolve("a"), folder.resolve("b")).out())
        .containsPattern("a and b +0\\.[89]")
        .containsPattern("max size +\\d+ +121");
  }

  private Map<Set<String>, String> idsByMembers(String run) throws IOException {
    return ImmutableBiMap.copyOf(
            Cli.rows(folder.resolve(run).resolve("members.csv")).stream()
                .collect(
                    Collectors.groupingBy(
                        row -> row.get("community"),
                        Collectors.mapping(row -> row.get("customer"), Collectors.toSet()))))
        .inverse();
  }

  @Test
  void theFilesOfAContinuedRunDoNotDependOnItsTasks() throws IOException {
    Cli.succeed(
        "run",
        Cli.EXAMPLE,
        "--output",
        folder.resolve("a"),
        "--to 2016-04-15 --algorithm dbscan --min-points 2");
    for (int tasks : new int[] {1, 5}) {
      Cli.succeed(
          "run",
          Cli.EXAMPLE,
          "--output",
          folder.resolve("b" + tasks),
          "--previous",
          folder.resolve("a"),
          "-D kith.tasks=" + tasks + " -D kith.bucket.bytes=" + (tasks == 1 ? "3m" : "1000"));
    }
    assertThat(folder.resolve("b1/changes.csv"))
        .content()
        .contains("birth,", "split,", "growth,", "join,");
    for (String file : List.of("changes.csv", "leads.csv", "members.csv", "records.csv")) {
      assertThat(folder.resolve("b5").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("b1").resolve(file));
    }
  }

  @Test
  void retryingARunThatContinuesItsOwnFolderKeepsItsChanges() throws IOException {
    Path run = folder.resolve("a");
    Cli.succeed("run", Cli.EXAMPLE, "--output", run, "--to 2016-05-01");
    Cli.succeed("run", Cli.EXAMPLE, "--output", run, "--previous", run, "--resume");
    String changes = Files.readString(run.resolve("changes.csv"));
    assertThat(changes).contains("birth,");
    for (String options : List.of("--resume", "--resume --path-budget 1e9")) {
      assertThat(Cli.succeed("run", Cli.EXAMPLE, "--output", run, "--previous", run, options).out())
          .containsPattern("births [1-9]");
      assertThat(run.resolve("changes.csv")).hasContent(changes);
    }
  }

  @Test
  void aRunCanBeContinuedAfterItsBorrowedNetworkIsGone() throws IOException {
    Path network = folder.resolve("network");
    Cli.succeed("link", Cli.EXAMPLE, "--output", network, "--to 2016-05-01");
    Cli.succeed("run", Cli.EXAMPLE, "--network", network, "--output", folder.resolve("a"));
    Cli.succeed("link", Cli.EXAMPLE, "--output", network, "--overwrite");
    Cli.succeed(
        "run",
        Cli.EXAMPLE,
        "--network",
        network,
        "--output",
        folder.resolve("b"),
        "--previous",
        folder.resolve("a"));
    assertThat(Maps.difference(idsByMembers("a"), idsByMembers("b")).entriesInCommon())
        .hasSizeGreaterThan(50);
  }

  @Test
  void oozieGetsTheLastPublishedRunOfItsAlgorithm() throws IOException {
    for (String file :
        List.of(
            "01/_SUCCESS",
            "01/lpa/_SUCCESS",
            "02/_SUCCESS",
            "02/dbscan/_SUCCESS",
            "03/lpa/_SUCCESS",
            "05/_SUCCESS",
            "05/lpa/_SUCCESS")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.createFile(folder.resolve(file));
    }
    assertThat(
            OozieAction.expand(
                new Configuration(),
                List.of(
                    "--tables=",
                    "--output=" + folder + "/04/lpa",
                    "--history=" + folder,
                    "--options= --seed 2")))
        .containsExactly(
            "--output=" + folder + "/04/lpa",
            "--previous=file:" + folder + "/01/lpa",
            "--seed",
            "2");
  }
}
