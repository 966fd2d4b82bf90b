package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What people and other users of the machine get to see. */
class PrivacyTest {
  private static final String PERSONS =
      "tables: {t: t.csv}\nlinks: {l: {table: t, key: k}}\ncustomers: {table: t, id: id, person: code";

  private Scenario scenario;

  @BeforeEach
  void start(@TempDir Path folder) {
    scenario = new Scenario(folder);
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.skip(1).toList();
    }
  }

  private static String permissions(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  @Test
  void inAFolderThatOthersCanReadEverythingIsPrivateUnlessItIsShared() throws IOException {
    Files.setPosixFilePermissions(
        Files.createDirectory(scenario.out()), PosixFilePermissions.fromString("rwxr-xr-x"));
    scenario.keys("", "", "id,k\na,1\nb,1\n").run("run", "");
    for (String name : scenario.out().toFile().list()) {
      assertThat(permissions(scenario.out().resolve(name))).as(name).endsWith("------");
    }
    String group =
        Files.readAttributes(scenario.out(), PosixFileAttributes.class).group().getName();
    scenario.run("run", "--share-with " + group);
    for (Path file : files(scenario.out())) {
      if (file.endsWith(".secret")) {
        assertThat(permissions(file)).isEqualTo("rw-------");
      } else if (!file.toString().contains(".kith")) {
        assertThat(permissions(file))
            .as("%s", file)
            .isEqualTo(Files.isDirectory(file) ? "rwxr-x---" : "rw-r-----");
      }
    }
    assertThat(permissions(scenario.out().resolve(".kith"))).isEqualTo("rwx------");
    assertThat(scenario.refusal("--share-with no-such-group"))
        .contains("--share-with no-such-group");
  }

  @Test
  void whatFollowsAnEmailIsMaskedToo() throws IOException {
    scenario
        .keys("", "", "id,k\na,a@b.it tel 3485550142\nb,a@b.it tel 3485550142\n")
        .run("run", "");
    for (String name : List.of("report.html", "communities.csv", "summary.json")) {
      assertThat(scenario.out().resolve(name))
          .content(UTF_8)
          .contains("***0142")
          .doesNotContain("3485550142");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1980-13-17", "03/04/1980", "17 Smarch 1980"})
  void anErrorShowsHowABirthDateIsSpeltAndNotWhatItIs(String date) throws IOException {
    scenario
        .file("t.csv", "id,lat,lon,born\na,45,9," + date)
        .config(
            "tables: {t: t.csv}\ncustomers: {table: t, id: id, location: {latitude: lat, longitude: lon}}\nlinks: {l: {type: birth_date, table: t, key: born}}");
    assertThat(scenario.refusal("").replace(scenario.folder().toString(), ""))
        .contains("line 2", "####")
        .doesNotContain("1980");
  }

  @Test
  void aDraftNeverTakesAFirstRowForNames() throws IOException {
    scenario
        .file("cards.csv", "C1,4111111111111111\nC2,4222222222222222\n")
        .file("plates.csv", "id,5500000000000004\nC1,AB\n");
    assertThat(
            Cli.succeed(
                    "init",
                    scenario.folder().resolve("cards.csv"),
                    scenario.folder().resolve("plates.csv"))
                .out())
        .contains("columns: [column_1, column_2]")
        .doesNotContain("4111111111111111", "5500000000000004");
  }

  @Test
  void theReportAndExplainShowARecordsIdInPlaceOfThePersonCode() throws IOException {
    scenario
        .file("t.csv", "id,code,k\nr2,078-05-1120,1\nr1,078-05-1120,\nr3,219-09-9999,1\n")
        .config(PERSONS + "}")
        .run("run", "");
    assertThat(scenario.out().resolve("members.csv")).content().contains("078-05-1120");
    assertThat(scenario.out().resolve("report.html"))
        .content(UTF_8)
        .contains("\"r1\"")
        .doesNotContain("078-05-1120");
    for (String names : List.of("078-05-1120 219-09-9999", "r1 r3")) {
      assertThat(Cli.succeed("explain", scenario.out(), names).out())
          .contains("r1 is in community 1", "r1 - r3")
          .doesNotContain("078-", "219-");
    }
    scenario.config(PERSONS + ", show_person: true}").run("run", "");
    assertThat(scenario.out().resolve("report.html")).content(UTF_8).contains("078-05-1120");
  }

  @Test
  void aNameThatIsACodeAndAnotherCustomersIdIsPointedOut() throws IOException {
    scenario.file("t.csv", "id,code,k\n1,2,a\n2,3,a\n").config(PERSONS + "}").run("run", "");
    assertThat(Cli.succeed("explain", scenario.out(), "2").out())
        .contains("--record", "\n1 is in community");
    assertThat(Cli.succeed("explain", scenario.out(), "2 --record").out())
        .startsWith("2 is in community");
  }

  @Test
  void anonymizeKeepsFlagsAndAttributesAndWritesItsSecretNowhere() throws IOException {
    String secret = "a secret of enough bytes";
    Path temporary = Paths.get(System.getProperty("java.io.tmpdir"));
    List<String> scratch = new ArrayList<>();
    // Looks through the job's own files each time that the driver reports on it.
    Configuration conf =
        new Configuration() {
          @Override
          public String get(String name, String fallback) {
            String own = name.equals("mapreduce.framework.name") ? getRaw("hadoop.tmp.dir") : null;
            if (own != null
                && Paths.get(own).startsWith(temporary)
                && Files.exists(Paths.get(own, "scratch"))) {
              scratch.addAll(plans(Paths.get(own, "scratch")));
            }
            return super.get(name, fallback);
          }
        };
    Path copy = scenario.folder().resolve("copy");
    scenario.file("key", secret);
    PrintWriter quiet = new PrintWriter(new StringWriter());
    Path config = Cli.EXAMPLE.resolveSibling("kith-all.yaml");
    assertThat(
            Kith.execute(
                conf,
                quiet,
                quiet,
                "anonymize",
                config.toString(),
                "--key-file",
                scenario.folder().resolve("key").toString(),
                "--output",
                copy.toString()))
        .isZero();
    assertThat(scratch)
        .isNotEmpty()
        .noneMatch(plan ->
            plan.contains(secret)
                || plan.contains(HexFormat.of().formatHex(secret.getBytes(UTF_8))));

    Cli.succeed("link", config, "--output", scenario.folder().resolve("original"));
    Cli.succeed("link", copy.resolve("kith.yaml"), "--output", scenario.out());
    for (String part : List.of("/link/flagged", "/link/attributes")) {
      assertThat(scenario.summary(part))
          .isEqualTo(Cli.summary(scenario.folder().resolve("original")).at(part));
    }
  }

  private static List<String> plans(Path scratch) {
    try {
      Path batches = scratch.resolve("job-1/batches");
      return Files.exists(batches)
          ? List.of(Files.readString(batches, StandardCharsets.ISO_8859_1))
          : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
