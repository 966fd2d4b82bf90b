package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wrong usage, config or input: status 2, one line that names the cause, and nothing written. */
class UsageTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --links crad                       | unknown link 'crad'; did you mean 'card'
          --probability card=2               | --probability card must be from 0 to 1
          --probability nothing=0.5          | unknown link 'nothing'
          --algorithm louvain                | --algorithm
          --min-points 0                     | --min-points
          --min-probability 1.5              | --min-probability
          --min-probability 0.5 --epsilon 1  | not both
          --from 01/02/2016                  | is not a day
          --from 2016-02-01 --to 2016-01-01  | is after
          --overwrte                         | --overwrite?
          --network nowhere                  | nowhere does not exist
          -D x                               | name=value
          """)
  void aBadOptionIsNamed(String options, String message) {
    assertThat(Cli.refusal("run", Cli.EXAMPLE, "--output", folder.resolve("out"), options))
        .contains(message);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          email, probability | email, probabilty | line 28: unknown key 'links.email.probabilty'; did you mean 'probability'
          probability: 0.9  | probability: 90  | links.email.probability must be a number from 0 to 1
          cards.csv         | card.csv         | table 'cards': no such file
          fake_plates.txt   | fakes.txt        | fakes.txt: no such file
          key: card_number  | key: card_no     | cards.csv has no column 'card_no'; did you mean 'card_number'
          table: cards      | table: crads     | did you mean 'cards'
          , key: card_number| ''               | links.card.key is missing
          plate: {          | card: {          | links.card is set twice
          links:            | 'links: ['       | not valid YAML
          """)
  void aBadConfigIsNamed(String from, String to, String message) throws IOException {
    Path config = Cli.copyExample(folder);
    Files.writeString(config, Files.readString(config).replace(from, to));
    assertThat(Cli.refusal("run", config, "--output", folder.resolve("out"))).contains(message);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aMissingConfigOrStageIsNamed() {
    assertThat(Cli.refusal("run none.yaml --output", folder)).contains("none.yaml: no such file");
    assertThat(Cli.refusal("cluster", Cli.EXAMPLE, "--output", folder))
        .contains("does not hold a network");
    assertThat(Cli.refusal("rnu")).contains("did you mean 'run'");
  }

  @Test
  void helpListsTheOptions() {
    assertThat(Cli.succeed("run --help").out()).contains("--min-probability", "--resume");
    assertThat(Cli.succeed("--help").out()).contains("cluster", "Exit status");
  }
}
