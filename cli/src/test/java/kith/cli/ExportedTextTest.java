package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Text and folders as Hive, Sqoop, Spark and SQL*Plus write them. */
class ExportedTextTest {
  private Scenario scenario;

  @BeforeEach
  void start(@TempDir Path folder) {
    scenario = new Scenario(folder);
  }

  static Stream<Arguments> readable() {
    String named = "columns: [id, name, k]";
    return Stream.of(
        Arguments.of(named, "a\1\"Da Mario\1K1\nb\1x\1K1\nc\1TV 32\"\1K2\nd\1y\1\\N\ne\1z\1\\N\n"),
        Arguments.of(named, "a\1x\\\1y\1K1\nb\1two\\\nlines\1K1\n"),
        Arguments.of(named, "a\1x\1K1\nb\1y\1K1\nc\1x\1\"\"\nd\1y\1\"\"\n"),
        Arguments.of(named + ", quote: none", "a,\"Da Mario,K1\nb,x,K1\nc,TV 32\",K2\n"),
        Arguments.of(named + ", quote: \"'\"", "a,'x, y',K1\nb,z,K1\n"),
        Arguments.of(named, "'a','x','K1'\n'b','y','K1'\n'c','x','null'\n'd','y','null'\n"),
        Arguments.of(named + ", delimiter: '\\001'", "a\1x\1K1\nb\1y\1K1\n"),
        Arguments.of(named, "a,Via Roma\\, 12,K1\nb,C:\\\\,K1\nc,x,null\nd,y,null\n"),
        Arguments.of("", "id,name,k\na,\"5\\\"\",K1\nb,\"Bar \\\"Sole\\\", Roma\",K1\n"),
        Arguments.of("", "id,name,k\na,C:\\dir\\,K1\nb,\"D:\\\",K1\n"),
        Arguments.of("", "id,name,k\na,\"Via Roma, 1\nMilano, MI\",K1\nb,\"Rossi, M\",K1\n"),
        Arguments.of(
            "",
            "SQL> select * from t;\n\nID   NAME     K\n---- -------- ---\na    Rossi, M K1\n\nID   NAME     K\n---- -------- ---\nb\t      K1\n\n2 rows selected.\n\nSQL> spool off\n"),
        Arguments.of("", " id | k  \n----+----\n a  | K1\n b  | K1\n(2 rows)\n"),
        Arguments.of(named + ", comment: '#'", "#made, by, hand\na,x,K1\n#c,x,K1\nb,y,K1\n"));
  }

  @ParameterizedTest
  @MethodSource("readable")
  void eachGivesWhatTheCleanFileGives(String settings, String text) throws IOException {
    assertThat(scenario.keys(settings, "", text).link("")).containsExactly("a-b");
    assertThat(scenario.summary("/link/links/l/keys/shared").asInt()).isEqualTo(1);
  }

  static Stream<Arguments> ambiguous() {
    String named = "columns: [id, name, k], allow_bad_rows: 9";
    return Stream.of(
        Arguments.of(
            named,
            "a,\"Da Mario,K1\nb,x,K2\nc,y,K2\nd,TV 32\",K3\ne,z,K3\n",
            "line 1: a quoted cell runs over several lines that could each be a row; set tables.t.quote"),
        Arguments.of(named, "a,x,K1\n# 12 Main St,y,K1\n", "tables.t.comment"),
        Arguments.of("columns: [id, k]", "a;1,5\nb;1,5\n", "tables.t.delimiter"),
        Arguments.of(
            "columns: [id, name, k, note], escape: none",
            "a,Via Po\\, 12,K1,\n",
            "tables.t.escape"),
        Arguments.of("", "ID  K\n--- ---\nNAME\n--------\na   K1\nRossi\n", "LINESIZE"),
        Arguments.of("", "ID K\n-- ----\n 1 4111\n   1111\n\n 2 4111\n   2222\n", "wrapped"),
        Arguments.of(
            "", "ID,K\n--,-\n1,a\n\n14 rows selected.\n", "gave 14 rows, and the file has 1"),
        Arguments.of(
            "",
            "ID         K\n---------- --\n1          a\nERROR:\nORA-01555: snapshot too old\n",
            "ORA-01555"),
        Arguments.of("", "id,k,name\n1,K1,a\nid,name,k\n2,b,K1\n", "another order"),
        Arguments.of("", "", "failed export"),
        Arguments.of("columns: [id, k]", "\n", "failed export"));
  }

  @ParameterizedTest
  @MethodSource("ambiguous")
  void whatCanBeReadInTwoWaysNamesTheSetting(String settings, String text, String message)
      throws IOException {
    assertThat(scenario.keys(settings, "", text).refusal("")).contains(message);
  }

  @Test
  void everyLineThatIsNoRowIsCounted() throws IOException {
    scenario.keys("columns: [id, k]", "", "# one\n% two\n#100\tK1\n# From\tTo\n#101\tK1\n");
    assertThat(scenario.link("")).containsExactly("#100-#101");
    assertThat(scenario.summary("/rows_left_out").toString()).isEqualTo("{\"comment\":3}");
    scenario.keys("", "", "Cards\n# by hand\nid,k\n--,-\na,K1\n1 row selected.\n").run("link", "");
    assertThat(scenario.summary("/rows_left_out").toString())
        .isEqualTo("{\"comment\":1,\"session_text\":1,\"title\":1,\"underline\":1}");
  }

  @Test
  void partitionFoldersAreColumnsOfTextToo() throws IOException {
    scenario
        .file("t/day=1/k=A%2FB/part-0", "id\na\n")
        .file("t/day=2/k=a%2Fb/part-0", "id\nb\n")
        .file("t/day=2/k=__HIVE_DEFAULT_PARTITION__/part-0", "id\nc\nd\n")
        .config("tables: {t: t}\nlinks: {l: {table: t, customer: id, key: k}}");
    assertThat(scenario.link("")).containsExactly("a-b");
  }

  @ParameterizedTest
  @CsvSource({
    "t/_delta_log/0.json, t/y=1/part-0, t/y=1, Delta",
    "t/metadata/v1.metadata.json, t/data/part-0, t/data/*, Iceberg",
    "t/.hoodie/hoodie.properties, t/part-0, t, Hudi",
    "t/_orc_acid_version, t/delta_0000001_0000001_0000/bucket_00000, t, Hive ACID"
  })
  void aFolderThatKeepsDeletedRowsIsRefused(String marker, String data, String path, String format)
      throws IOException {
    scenario
        .file(marker, "{}")
        .file(data, "id,k\na,1\nb,1\n")
        .config("tables: {t: '" + path + "'}\nlinks: {l: {table: t, customer: id, key: k}}");
    assertThat(scenario.refusal("")).contains(format);
  }

  @Test
  void emptyPartsAreAnEmptyTableOnceTheirJobHasSucceeded() throws IOException {
    scenario
        .file("t/part-0", "")
        .config("tables: {t: t}\nlinks: {l: {table: t, customer: id, key: k}}");
    assertThat(scenario.refusal("")).contains("failed export");
    assertThat(scenario.file("t/_SUCCESS", "").link("")).isEmpty();
  }
}
