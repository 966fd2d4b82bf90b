package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as people have them, and the commands that prepare them. */
class InputsTest {
  @TempDir Path folder;

  @Test
  void theExampleSavedByAEuropeanSpreadsheetGivesTheSameFiles() throws IOException {
    Path config = Cli.copyExample(folder).resolveSibling("kith-all.yaml");
    Cli.succeed("run", config, "--output", folder.resolve("clean"), "--from 2016-02-01");
    for (String table : ExampleGenerator.generate().keySet()) {
      if (table.endsWith(".csv")) {
        String text =
            Files.readString(folder.resolve(table))
                .replace(',', ';')
                .replaceAll("(?<=;\\d{1,2})\\.(?=\\d{5})", ",")
                .replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", "$3.$2.$1 00:00");
        int header = text.indexOf('\n');
        Files.writeString(
            folder.resolve(table),
            ("\uFEFFExport, page 1\n\n "
                    + Ascii.toUpperCase(text.substring(0, header))
                    + text.substring(header)
                    + ";\n\n")
                .replace("\n", "\r\n"));
      }
    }
    Cli.succeed("run", config, "--output", folder.resolve("saved"), "--from 2016-02-01");
    Cli.assertSameResult(folder.resolve("saved"), folder.resolve("clean"));
    assertThat(Files.getPosixFilePermissions(folder.resolve("saved")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cards.csv     | (?m)^C0*        | ''           | link 'card': only 0 of the
          cards.csv     | 999900\\d+      | 9.999E+15    | a number that a spreadsheet has rounded
          customers.csv | C0002,          | C0001,       | the id 'C0001' has two different values in column 'fiscal_code'
          quotes.csv    | (?m)^Q          | 00           | no value of column 'quote_id'
          customers.csv | ,no\\n          | ',maybe\\n'  | neither yes nor no
          """)
  void whatWouldBeMisreadIsRefused(String table, String from, String to, String message)
      throws IOException {
    Path config = Cli.copyExample(folder);
    Files.writeString(
        folder.resolve(table),
        Files.readString(folder.resolve(table)).replaceAll(from, to.replace("\\n", "\n")));
    Cli call = Cli.call("run", config, "--output", folder.resolve("out"));
    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains(message);
  }

  @Test
  void withinAnAllowanceBadRowsAreListedAndCountedOnce() throws IOException {
    Path config = Cli.copyExample(folder);
    Files.writeString(
        config,
        Files.readString(config)
            .replace(
                "customers: customers.csv", "customers: {path: customers.csv, allow_bad_rows: 1}"));
    Files.writeString(
        folder.resolve("customers.csv"), "End of the export\n", StandardOpenOption.APPEND);
    Cli.succeed("link", config, "--output", folder.resolve("out"));
    assertThat(Cli.rows(folder.resolve("out/rejects.csv")))
        .singleElement()
        .satisfies(row -> assertThat(row.get("reason")).contains("1 cell where"));
    assertThat(Cli.summary(folder.resolve("out")).at("/rows_left_out/malformed").asInt())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Directed graph, from SNAP\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n7\t8\n",
        "1 2\n2  3\n7 8",
        "Friends\nsource;target;weight\n1;2;0,5\n2;3;1\n7;8;1\n",
        "u,v\n1,2\n2,3\n7,8"
      })
  void aPlainEdgeListNeedsNoConfig(String text) throws IOException {
    Cli.succeed(
        "link --edges",
        Files.writeString(folder.resolve("edges.txt"), text),
        "--output",
        folder.resolve("out"));
    assertThat(
            Stream.of("customers", "edges")
                .map(Cli.summary(folder.resolve("out"))::get)
                .map(JsonNode::asInt))
        .containsExactly(5, 3);
  }

  @Test
  void anEdgeListWhoseFirstLineMayBeAnythingIsAskedAbout() throws IOException {
    assertThat(
            Cli.refusal(
                "run --edges",
                Files.writeString(folder.resolve("e.csv"), "ann,bob\ncy,di\n"),
                "--output",
                folder.resolve("out")))
        .contains("--header");
  }

  @Test
  void inspectFlagsThePlaceholder() {
    assertThat(Cli.succeed("inspect", Cli.EXAMPLE).out())
        .containsPattern("n\\*\\*\\*@mail.example +48 +0.9 +likely a placeholder")
        .containsPattern("customers +2,012")
        .doesNotContain("none@");
  }

  @Test
  void anAnonymisedCopyHasTheSameEdgesAndNoneOfTheIdentifiers() throws Exception {
    Path config = Cli.EXAMPLE.resolveSibling("kith-all.yaml");
    String secret = "a secret of enough bytes";
    Cli.succeed(
        "anonymize",
        config,
        "--key-file",
        Files.writeString(folder.resolve("key"), secret + "\n"),
        "--output",
        folder.resolve("copy"));
    HashFunction hmac = Hashing.hmacSha256(secret.getBytes(UTF_8));
    Map<Set<String>, Double> original =
        edges(
            config,
            "a",
            code ->
                hmac.hashString("person\0" + Ascii.toLowerCase(code), UTF_8)
                    .toString()
                    .substring(0, 32));
    Map<Set<String>, Double> copy = edges(folder.resolve("copy/kith.yaml"), "b", code -> code);
    assertThat(copy.keySet()).isEqualTo(original.keySet());
    original.forEach((pair, weight) -> assertThat(copy.get(pair)).isCloseTo(weight, within(1e-7)));

    Set<String> words = new HashSet<>();
    try (Stream<Path> files = Files.walk(folder.resolve("copy"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".csv")).toList()) {
        words.addAll(
            Splitter.onPattern("[,\n]").splitToList(Ascii.toLowerCase(Files.readString(file))));
      }
    }
    for (String table : List.of("customers", "quotes", "cards", "plates", "emails", "phones")) {
      Cli.rows(config.resolveSibling(table + ".csv"))
          .forEach(row ->
              row.forEach((column, cell) ->
                  assertThat(
                          column.equals("registered")
                              || column.equals("confirmed_fraud")
                              || cell.length() < 3
                              || !words.contains(Ascii.toLowerCase(cell)))
                      .as(column + " " + cell)
                      .isTrue()));
    }
  }

  private Map<Set<String>, Double> edges(Path config, String run, UnaryOperator<String> name)
      throws IOException {
    Cli.succeed("link", config, "--output", folder.resolve(run));
    Cli.succeed("export", folder.resolve(run), "--to", folder.resolve(run + ".csv"));
    return Cli.rows(folder.resolve(run + ".csv")).stream()
        .collect(
            Collectors.toMap(
                row -> Set.of(name.apply(row.get("source")), name.apply(row.get("target"))),
                row -> Double.parseDouble(row.get("weight"))));
  }
}
