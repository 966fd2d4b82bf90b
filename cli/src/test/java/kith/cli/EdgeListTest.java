package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --edges}. In the tables, a bar stands for a line break. */
class EdgeListTest {
  @TempDir Path folder;

  private Object[] link(String text, String options) throws IOException {
    return new Object[] {
      "link --edges",
      Files.writeString(folder.resolve("e.txt"), text.replace('|', '\n')),
      "--output",
      folder.resolve("out"),
      options
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1,2,0.5|3,4,NaN|2,3,25%                                     => `` => 1-2=0.5 2-3=0.25
          1,2,NaN|3,4,0.5                                             => `` => 3-4=0.5
          a,b,score|x,y,0.5                                           => `` => x-y=0.5
          id,From,To,year|7,x,y,2016                                  => `` => x-y
          ,target,source,Weight|0,x,y,0.5                             => `` => x-y=0.5
          match_weight,match_probability,id_l,id_r|-3.2,0.1,x,y       => `` => x-y=0.1
          k,p1,p2,km,s|9,x,y,40,0.5                                   => --source p1 --target 3 --weight S => x-y=0.5
          1 2 1454198400|2 3 1454198500                               => --weight none => 1-2 2-3
          x y {'weight': 0.5, 'kind': 'a, b'}|y z {}                  => `` => x-y=0.5 y-z
          x,y,{'score': np.float64(0.25)}                             => `` => x-y=0.25
          %%MatrixMarket matrix coordinate pattern general|% c|3 3 1|1 3 => `` => 1-3
          `#source target|1 2|# part 2|3 4`                           => `` => 1-2 3-4
          `,0,1|0,10,20`                                              => `` => 10-20
          `# weight from to|0.5 10 20`                                => `` => 10-20=0.5
          `# source target timestamp|1 2 2014`                        => `` => 1-2
          1.00e+00 2.00e+00 5.0e-01                                   => `` => 1.00e+00-2.00e+00=0.5
          `#1,#2|3,4`                                                 => --header false => #1-#2 3-4
          """)
  void columnsAreFoundAndWeightsKept(String text, String options, String edges) throws IOException {
    Cli.succeed(link(text, options));
    assertThat(String.join(" ", new Scenario(folder).edges())).isEqualTo(edges);
  }

  @Test
  void countsAreScaledByTheLargestInTheWholeFileAndTheRunSaysSo() throws IOException {
    assertThat(Cli.succeed(link(Scenario.rows(2000, i -> "1,2,1") + "2,3,8", "")).out())
        .contains("divided by 8");
    assertThat(new Scenario(folder).edges()).containsExactly("1-2=0.125", "2-3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          1,2,0.9|3,4,1.2                                        => neither probabilities nor counts
          1,2,0.9|3,4,-0.5                                       => line 2: column 'column 3' holds '-0.5', and a weight cannot be negative
          1,2,0.9|3,4,high                                       => line 2
          source,target,km|x,y,40                                => --weight km or --weight none
          1 2 1454198400|2 3 1454198500                          => --weight 3 or --weight none
          k,who,whom|9,x,y                                       => --source and --target
          1,2|3,"4|5,6 => in place of --edges
          %%MatrixMarket matrix array real general|2 2|1|0|0|1   => coordinate form
          %%MatrixMarket matrix coordinate real general|3 3 2|1 3 0.5 => cut short
          """)
  void theRestIsRefused(String text, String message) throws IOException {
    assertThat(Cli.failure(link(text, ""))).contains(message);
  }
}
