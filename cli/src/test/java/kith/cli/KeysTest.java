package kith.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Composite keys, cleanings and filters, each also through a pseudonymised copy. */
class KeysTest {
  @TempDir Path folder;

  private Path config(String link, String rows) throws IOException {
    Files.writeString(folder.resolve("t.csv"), rows);
    return Files.writeString(
        folder.resolve("kith.yaml"),
        "tables: {t: t.csv, u: u.csv}\nlinks: {l: {table: t, " + link + "}}\n");
  }

  private JsonNode assertFinds(Path config, String... communities) throws IOException {
    Path out = folder.resolve("out");
    Cli.succeed("run", config, "--overwrite --output", out);
    Map<String, String> found =
        Cli.rows(out.resolve("members.csv")).stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.get("community"),
                    Collectors.mapping(row -> row.get("customer"), joining())));
    assertThat(found.values()).containsExactlyInAnyOrder(communities);

    Path copy = Files.createTempDirectory(folder, "copy");
    Cli.succeed(
        "anonymize",
        config,
        "--key-file",
        Files.writeString(folder.resolve("key"), "a secret that is long enough for it"),
        "--output",
        copy.resolve("tables"));
    Cli.succeed("run", copy.resolve("tables/kith.yaml"), "--output", copy.resolve("out"));
    for (String figure : List.of("customers", "edges", "communities", "members")) {
      assertThat(Cli.summary(copy.resolve("out")).get(figure))
          .as(figure)
          .isEqualTo(Cli.summary(out).get(figure));
    }
    return Cli.summary(out).get("rows_left_out");
  }

  @Test
  void whatCleaningLeavesOfAMissingWordLinksNobody() throws IOException {
    assertFinds(
        config(
            "customer: id, key: name, clean: name",
            "id,name\na,N/A.\nb,n.a.\nc,Mr Unknown\nd,Unknown.\ne,J.P. Vale\nf,JP Vale\ng,P.J. Vale\n"),
        "ef");
  }

  @Test
  void aFilterThatLetsNoRowThroughIsNamed() throws IOException {
    assertThat(
            Cli.succeed(
                    "run",
                    config(
                        "customer: id, key: k, where: {status: setled}",
                        "id,k,status\na,1,settled\nb,1,settled\n"),
                    "--output",
                    folder.resolve("out"))
                .out())
        .contains("Link l: no row meets its 'where'");
  }

  @Test
  void allPartsMustAgreeAndOnlyOptionalOnesMayBeMissing() throws IOException {
    Files.writeString(folder.resolve("ignore.txt"), "Depot | 1.0\n");
    JsonNode leftOut =
        assertFinds(
            config(
                "customer: id, key: [street, number, unit], optional: unit, ignore: ignore.txt",
                """
                id,street,number,unit
                a,Elm,1,
                b,ELM,1.0,NULL
                c,Elm,1,2
                d,Elm,1,2
                e,Elm,12,
                f,Elm,,
                g,Elm,,
                h,x | y,z,
                i,x,y | z,
                j,x,y,z
                k,depot,1,
                l,Depot,1,
                """),
            "ab",
            "cd");
    assertThat(leftOut.get("no_key").asInt()).isEqualTo(2);
    assertThat(leftOut.get("ignored_key").asInt()).isEqualTo(2);
  }

  @Test
  void aKeyThatCleaningEmptiesLinksNobody() throws IOException {
    Files.writeString(folder.resolve("ignore.txt"), "99-99-1\n");
    JsonNode leftOut =
        assertFinds(
            config(
                "customer: id, key: k, clean: digits, ignore: ignore.txt",
                """
                id,k
                a,12 34-56
                b,123456.0
                c,1234560
                d,see note
                e,ask
                f,no. 0000
                g,tel 0000
                h,99991
                i,9 9991
                """),
            "ab");
    assertThat(leftOut.get("unusable_key").asInt()).isEqualTo(4);
  }

  @Test
  void inspectCountsTheKeysThatACleaningWouldJoin() throws IOException {
    String rows = "id,k\na,12 Elm Street\nb,12 Elm St\nc,12 elm st\nd,12 Elm St.\ne,14 Elm St\n";
    assertThat(Cli.succeed("inspect", config("customer: id, key: k", rows)).out())
        .contains("'clean: address' would join 2 of", "'clean: alphanumeric' would join 1 of")
        .doesNotContain("clean: name");
    assertThat(
            Cli.succeed(
                    "inspect", config("customer: id, key: k", "id,k\na,AB12\nb,ab-12\nc,ab13\n"))
                .out())
        .contains("'clean: alphanumeric' would join 1 of");
    Path cleaned = config("customer: id, key: k, clean: address", rows);
    assertThat(Cli.succeed("inspect", cleaned).out()).doesNotContain("would join");
    assertFinds(cleaned, "abcd");
  }

  @Test
  void aChangedWordListIsLinkedAgain() throws IOException {
    Path words = Files.writeString(folder.resolve("words.txt"), "# none yet\n");
    Path config =
        config(
            "customer: id, key: k, clean: address, words: words.txt",
            "id,k\na,4 Rue Haute\nb,4 r. Haute\n");
    assertFinds(config);
    Files.writeString(words, "rue = r\n");
    Cli.succeed("run", config, "--resume --output", folder.resolve("out"));
    assertThat(Cli.summary(folder.resolve("out")).get("edges").asInt()).isEqualTo(1);
  }

  @Test
  void rowsMustMeetEveryCondition() throws IOException {
    String rows =
        """
        id,k,other,status,day
        a,1,b,ｓｅｔｔｌｅｄ,01/02/2016
        b,1,a,PAID.,29/02/2016 23:59
        c,1,a,open,15/02/2016
        d,1,a,settled,31/01/2016
        e,1,a,settled,01/03/2016
        f,1,a,,15/02/2016
        g,1,a,paid,
        """;
    String where = ", where: {status: [Settled, paid], day: {from: 2016-02-01, to: 2016-02-29}}";
    assertThat(
            assertFinds(config("customer: id, key: k" + where, rows), "ab").get("filtered").asInt())
        .isEqualTo(5);
    assertFinds(config("type: pairs, source: id, target: other" + where, rows), "ab");
    assertThat(
            Cli.refusal(
                "cluster",
                config("type: pairs, source: id, target: other, where: {k: 1}", rows),
                "--overwrite --output",
                folder.resolve("out")))
        .contains("links.l.where");
  }

  @Test
  void eachTableOfAJoinHasItsOwnFilter() throws IOException {
    Files.writeString(folder.resolve("u.csv"), "quote,agent,state\n1,x,sold\n2,x,sold\n3,x,lost\n");
    JsonNode leftOut =
        assertFinds(
            config(
                "customer: id, key: agent, where: {role: owner}, via: {table: u, column: quote, where: {state: sold}}",
                "id,quote,role\na,1,owner\nb,2,owner\nc,3,owner\nd,1,driver\n"),
            "ab");
    assertThat(leftOut.get("filtered").asInt()).isEqualTo(1);
    assertThat(leftOut.get("key_filtered").asInt()).isEqualTo(1);
  }

  @Test
  void filteredRowsDoNotDiluteAKeysShare() throws IOException {
    String rows =
        IntStream.range(0, 600)
            .mapToObj(i -> i + (i < 60 ? ",office,y" : "," + i + ",n"))
            .collect(joining("\n", "id,k,s\n", "\n"));
    assertFinds(config("customer: id, key: k, max_share: 0.5, where: {s: y}", rows));
  }

  @Test
  void aWrongSettingIsNamed() throws IOException {
    Map<String, String> faults =
        Map.of(
            "key: k, clean: adress", "address",
            "key: []", "links.l.key",
            "key: [k, id], optional: [other]", "links.l.optional",
            "key: k, optional: k", "links.l.optional",
            "key: k, words: w.txt", "links.l.words",
            "key: k, clean: name, case_sensitive: true", "links.l.case_sensitive",
            "key: k, where: {k: {from: 31/01/2016}}", "links.l.where.k.from",
            "key: k, where: {k: {from: 2017-01-01, to: 2016-01-01}}", "links.l.where.k",
            "key: k, where: {k: NA}", "missing",
            "key: k, where: {state: x}", "state");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      assertThat(
              Cli.refusal(
                  "run",
                  config("customer: id, " + fault.getKey(), "id,k\na,1\n"),
                  "--output",
                  folder.resolve("out")))
          .contains(fault.getValue());
    }
  }
}
