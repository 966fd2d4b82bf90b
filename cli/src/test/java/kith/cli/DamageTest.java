package kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stored stages and inputs that are not what they were. */
class DamageTest {
  @TempDir static Path sound;
  private Scenario scenario;

  @BeforeAll
  static void runUndisturbed() {
    Cli.succeed("run", Cli.EXAMPLE, "--output", sound);
  }

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    scenario = new Scenario(folder);
    Cli.copyExample(folder);
  }

  private void copyRun() throws IOException {
    org.apache.commons.io.FileUtils.copyDirectory(sound.toFile(), scenario.out().toFile());
  }

  /**
   * The last 16 bytes are Avro's own marker, and the one before them belongs to the last record.
   */
  @ParameterizedTest
  @CsvSource({
    "network/edges-00000.avro,cut,cluster",
    "network/groups-00000.avro,changed,cluster",
    "network/customers-00000.avro,changed,profile",
    "network/flags-00000.avro,removed,profile",
    "memberships/memberships-00000.avro,cut,profile",
    "memberships/memberships-00000.avro,changed,profile"
  })
  void aDamagedFileIsRefusedAndNothingIsReplaced(String name, String harm, String command)
      throws IOException {
    copyRun();
    Path file = scenario.out().resolve(name);
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length - 17] ^= 2;
    Files.write(file, harm.equals("cut") ? Arrays.copyOf(bytes, bytes.length - 20) : bytes);
    if (harm.equals("removed")) {
      Files.delete(file);
    }
    assertThat(Cli.failure(command, scenario.config(), "--output", scenario.out(), "--overwrite"))
        .contains(name + " is missing or damaged");
    Cli.assertSameResult(scenario.out(), sound);
  }

  @Test
  void aDamagedRecordOrPreviousRunIsRefusedAndResumeComputesItAgain() throws IOException {
    scenario.run("run", "");
    Path members = scenario.out().resolve("profiles/members-00000.avro");
    Files.writeString(
        members,
        Files.readString(members, StandardCharsets.ISO_8859_1).replace("P58810", "P58811"),
        StandardCharsets.ISO_8859_1);
    assertThat(
            Cli.failure(
                "run",
                scenario.config(),
                "--output",
                scenario.folder().resolve("next"),
                "--previous",
                scenario.out()))
        .contains("members-00000.avro");
    assertThat(Cli.succeed("run", scenario.config(), "--output", scenario.out(), "--resume").err())
        .containsPattern("profile +done");

    Path record = scenario.out().resolve("memberships/stage.json");
    Files.writeString(record, Files.readString(record).replace("\"size\" : 4,", "\"size\" : 5,"));
    assertThat(Cli.failure("profile", scenario.config(), "--output", scenario.out(), "--overwrite"))
        .contains("stage.json is missing or damaged");
    Cli.succeed("run", scenario.config(), "--output", scenario.out(), "--resume");
    Cli.assertSameResult(scenario.out(), sound);
  }

  @Test
  void anInputThatChangesDuringTheRunIsRefused() {
    // The progress display is the one thing that hears of each job as it starts.
    Writer err =
        new StringWriter() {
          @Override
          public void write(String text, int offset, int length) {
            super.write(text, offset, length);
            if (text.contains("joining rows")) {
              try {
                Files.writeString(
                    scenario.folder().resolve("customers.csv"), "\n", StandardOpenOption.APPEND);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            }
          }
        };
    int status =
        Kith.execute(
            new Configuration(),
            new PrintWriter(err),
            new PrintWriter(err),
            "link",
            scenario.config().toString(),
            "--output",
            scenario.out().toString());
    assertThat(status).isEqualTo(2);
    assertThat(err.toString()).contains("customers.csv changed while Kith was reading it");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          l, probability: 0.9 | l, probability: 0.2       | links.email.probability is '0.2' here, and was '0.9'
          key: card_number | key: customer_id             | links.card.key
          key: card_number | key: card_number, half_at: 5 | links.card.half_at
          cards.csv        | plates.csv                   | tables.cards.path
          card: {          | credit: {                    | lacks the link 'card'
          person:          | '# person:'                  | customers.person is not set here
          """)
  void aConfigThatContradictsTheStoredNetworkIsRefused(String from, String to, String message)
      throws IOException {
    scenario.config(Files.readString(scenario.config()).replace(from, to));
    assertThat(
            Cli.refusal(
                "cluster", scenario.config(), "--network", sound, "--output", scenario.out()))
        .contains(message);
  }

  @Test
  void aFixedKeyThresholdIsRefusedForANetworkThatChoseItsOwn() {
    assertThat(
            Cli.refusal(
                "cluster",
                scenario.config(),
                "--network",
                sound,
                "--output",
                scenario.out(),
                "-D",
                "kith.bigKeyThreshold=32"))
        .contains("kith.bigKeyThreshold is '32' here, and was not set");
  }

  @Test
  void anIdOrKeyIsNeverCutInsideAnEmoji() throws IOException {
    String id = "x".repeat(56) + "😀".repeat(9);
    scenario
        .keys("", "show_keys: true", "id,k\n" + id + "," + id + "\nb," + id + "\n")
        .run("run", "");
    assertThat(scenario.out().resolve("report.html")).content(UTF_8).contains("x😀...");
  }
}
