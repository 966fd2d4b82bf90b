package kith.acceptance;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Awkward inputs, and files of every format and codec that other programs wrote, through the
 * packaged jar.
 */
class CasesIT {
  private static final Path RESOURCES = Paths.get("src/test/resources").toAbsolutePath();

  @TempDir Path folder;

  @SuppressWarnings("unchecked")
  static Stream<Arguments> cases() throws IOException {
    Map<String, Map<String, Object>> cases =
        (Map<String, Map<String, Object>>)
            new org.snakeyaml.engine.v2.api.Load(
                    org.snakeyaml.engine.v2.api.LoadSettings.builder().build())
                .loadFromString(Files.readString(RESOURCES.resolve("cases/cases.yaml")));
    return cases.entrySet().stream()
        .map(each ->
            Arguments.of(
                each.getKey(),
                each.getValue().getOrDefault("args", "kith.yaml"),
                each.getValue().get("right")));
  }

  private Program run(Path directory, String arguments) throws IOException {
    ProcessBuilder command =
        Program.command(
                Program.ROOT.resolve("scripts/kith"),
                "run",
                arguments,
                "--output",
                folder.resolve("out"))
            .directory(directory.toFile());
    command.environment().put("TZ", "Europe/Rome");
    return new Program(command);
  }

  private Set<Set<String>> communities() throws IOException {
    SetMultimap<String, String> members = HashMultimap.create();
    for (String line : Iterables.skip(Files.readAllLines(folder.resolve("out/members.csv")), 1)) {
      List<String> cells = Splitter.on(',').splitToList(line);
      members.put(cells.get(1), cells.get(0));
    }
    return Set.copyOf(Multimaps.asMap(members).values());
  }

  private static Set<Set<String>> parse(String communities) {
    return Splitter.on('|')
        .omitEmptyStrings()
        .splitToStream(communities)
        .<Set<String>>map(
            members -> ImmutableSet.copyOf(Splitter.on(' ').omitEmptyStrings().split(members)))
        .collect(toImmutableSet());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void eachCaseHasARightResult(String name, String arguments, List<String> right) throws Exception {
    Program run = run(RESOURCES.resolve("cases").resolve(name), arguments);
    if (run.status() == 2) {
      String message = run.output().replace(name, "").toLowerCase(Locale.ROOT);
      assertThat(right)
          .as(message)
          .anyMatch(result ->
              result.startsWith("refused ")
                  && message.contains(result.substring("refused ".length())));
    } else {
      run.exits(0);
      assertThat(communities()).isIn(Lists.transform(right, CasesIT::parse));
    }
  }

  private void link(String table, String customers, String options) throws Exception {
    Files.writeString(
        folder.resolve("kith.yaml"),
        "tables: {t: '"
            + RESOURCES.resolve("formats").resolve(table)
            + "'}\nlinks: {l: {table: t, customer: id, key: k}}\n"
            + customers);
    run(folder, "kith.yaml " + options).exits(0);
  }

  /** Each file holds one pair, named after the file. */
  private static Set<Set<String>> pairsOf(String table) {
    return Arrays.stream(RESOURCES.resolve("formats").resolve(table).toFile().list())
        .map(file -> file.substring(0, file.indexOf('.')))
        .map(name -> Set.of(name + "-a", name + "-b"))
        .collect(toImmutableSet());
  }

  @Test
  void aCleanedCompositeKeyOnFilteredRows() throws Exception {
    Files.writeString(
        folder.resolve("t.csv"),
        """
        id;street;town;kind
        a;Viale Libertà 12 int. 3;Forlì;home
        b;V.le Liberta' n. 12/3;FORLI;Home
        c;Viale Libertà 12 int. 3;Forlì;work
        d;Viale Libertà 12 int. 3;Roma;home
        """);
    Files.writeString(
        folder.resolve("kith.yaml"),
        """
        tables: {t: t.csv}
        links: {l: {table: t, customer: id, key: [street, town], clean: address, where: {kind: home}}}
        """);
    run(folder, "kith.yaml").exits(0);
    assertThat(communities()).isEqualTo(Set.of(Set.of("a", "b")));
  }

  @Test
  void everyCodecAndPageVersion() throws Exception {
    link("codecs", "", "");
    assertThat(communities()).hasSizeGreaterThan(25).isEqualTo(pairsOf("codecs"));
  }

  @Test
  void everyKindOfTimestampTakesItsDayInTheDriversZone() throws Exception {
    link(
        "moments",
        "customers: {table: t, id: id, registered: day}",
        "--from 2016-01-01 --to 2016-01-01");
    assertThat(communities()).isEqualTo(pairsOf("moments"));
    assertThat(folder.resolve("out/summary.json"))
        .content()
        .contains("\"time_zone\" : \"Europe/Rome\"");
  }

  @Test
  void unsignedIdsUuidsAndPartsThatLackTheKey() throws Exception {
    link("ids", "", "");
    assertThat(communities())
        .isEqualTo(
            parse(
                "4294967295 4294967294 | 18446744073709551615 18446744073709551614 | U1 U2 | U3 U4"
                    .replace("U", "00000000-0000-0000-0000-00000000000")));
    assertThat(folder.resolve("out/summary.json")).content().contains("\"no_key\" : 2");
  }
}
