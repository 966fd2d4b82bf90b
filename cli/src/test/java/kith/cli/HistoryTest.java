package kith.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
        .containsExactly(
            "birth," + second.get("12") + ",,2,",
            "death,," + first.get("qr") + ",2,",
            "merge," + first.get("defg") + "," + first.get("hi") + ",2,",
            "split," + second.get("nop") + "," + first.get("jklmnop") + ",3,",
            "move," + first.get("wxy") + "," + first.get("stuv") + ",1,v");

    run("third", "second", "abc");
    Map<String, String> fourth = run("fourth", "third", "abc", "qr");
    assertThat(fourth.get("abc")).isEqualTo(first.get("abc"));
    assertThat(fourth.get("qr")).isNotIn(first.values()).isNotIn(second.values());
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
