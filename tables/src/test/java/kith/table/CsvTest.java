package kith.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import kith.core.InputException;
import kith.core.collect.Bytes;
import kith.table.config.Table;
import kith.table.config.TextFormat;
import kith.table.csv.CsvPiece;
import kith.table.file.Piece;
import kith.table.file.Row;
import kith.table.file.TableFolders;
import kith.table.split.CsvSplitter;
import kith.table.split.QuoteScan;
import kith.table.value.Dates;
import kith.table.value.Numbers;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static final List<String> PIECES =
      List.of("a", "bc", "é", "日本", " ", ",", ";", "\t", "|", "\"", "\n", "\r\n", "5\"", "#");

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void randomDialectsAtRandomSplitSizesLoseAndDoubleNoRow() throws IOException {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      String delimiter = List.of(",", ";", "\t", "|", ", ").get(random.nextInt(5));
      String lineEnd = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
      StringBuilder text = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
      text.append(
          List.of(
                  "",
                  "sep=" + delimiter.charAt(0) + lineEnd,
                  "\"Export of 5\" disks" + lineEnd + lineEnd)
              .get(random.nextInt(3)));
      text.append(String.join(delimiter, " ID", "other", "Key "));
      List<List<String>> expected = new ArrayList<>();
      LongArrayList lines = new LongArrayList();
      for (int row = random.nextInt(40); row > 0; row--) {
        text.append(lineEnd)
            .append(random.nextInt(8) == 0 ? delimiter.repeat(random.nextInt(3)) + lineEnd : "");
        lines.add((text + ".").lines().count());
        List<String> cells = List.of("r" + row, cell(random, lineEnd), cell(random, lineEnd));
        text.append(
            cells.stream()
                .map(cell ->
                    random.nextInt(4) == 0 || cell.matches("(?s).*[,;\t|\r\n].*|\\s*\".*")
                        ? '"' + cell.replace("\"", "\"\"") + '"'
                        : cell)
                .collect(joining(delimiter)));
        expected.add(List.of(cells.get(0), cells.get(2).strip()));
      }
      Table table =
          Read.table(write("t.csv", text + (random.nextBoolean() ? lineEnd : "")), "UTF-8", 0)
              .with(
                  new TextFormat(
                      "UTF-8",
                      null,
                      ImmutableList.of(),
                      '"',
                      TextFormat.NONE,
                      null,
                      TextFormat.Flavour.PLAIN));
      ImmutableList<String> columns = ImmutableList.of("id", "key");
      CsvPiece whole =
          (CsvPiece)
              TableFiles.open(Read.CONF, table, TableFolders.list(Read.CONF, table), columns)
                  .get(0);
      List<CsvSplitter.Stretch> stretches = new ArrayList<>();
      CsvSplitter.addStretches(whole, 1 + random.nextInt(60), stretches);
      QuoteScan[] scans = new QuoteScan[stretches.size()];
      for (CsvSplitter.Stretch stretch : stretches) {
        scans[stretch.number()] = stretch.scan(Read.CONF);
      }
      List<List<String>> found = new ArrayList<>();
      LongArrayList foundLines = new LongArrayList();
      Row row = new Row(table, columns);
      for (Piece piece : CsvSplitter.chain(stretches, scans).get(whole)) {
        piece.read(
            Read.CONF,
            row,
            new RowReader(
                table,
                piece,
                row,
                new Rejects(),
                List.of(line -> {
                  found.add(List.of(row.column(0).toString(), row.column(1).toString()));
                  foundLines.add(line);
                }),
                fraction -> {}));
      }
      assertThat(found).as("seed " + seed).isEqualTo(expected);
      assertThat((Object) foundLines).as("seed " + seed).isEqualTo(lines);
    }
  }

  private static String cell(Random random, String lineEnd) {
    return random
        .ints(random.nextInt(5), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .map(piece -> piece.endsWith("\n") && lineEnd.equals("\r") ? "\r" : piece)
        .collect(joining());
  }

  @Test
  void aFolderMayMixHeadersOrdersAndCompression() throws IOException {
    write("t/part-0", "1,a\n");
    write("t/part-1", "id,key\n2,b\nid,key\n");
    write("t/part-2", "key;id\nc;3\n");
    write("t/part-3", "");
    write("t/_SUCCESS", "not data");
    try (OutputStream gzip =
            new GZIPOutputStream(Files.newOutputStream(folder.resolve("t/part-4.gz")));
        OutputStream bzip =
            new BZip2CompressorOutputStream(
                Files.newOutputStream(folder.resolve("t/part-5.bz2")))) {
      gzip.write("id,key\n4,d".getBytes(UTF_8));
      bzip.write("5,e".getBytes(UTF_8));
    }
    assertThat(
            Read.rows(folder.resolve("t"), "id", "key").stream()
                .map(row -> row.get(0) + row.get(1)))
        .containsExactlyInAnyOrder("1a", "2b", "3c", "4d", "5e");
  }

  @Test
  void bytesThatDoNotFitAreNamedUntilTheTableNamesItsEncoding() throws IOException {
    for (String encoding : List.of("windows-1252", "UTF-16")) {
      Path file =
          Files.writeString(
              folder.resolve("t.csv"), "id,key\n1,a\n2,é\n", Charset.forName(encoding));
      assertThatThrownBy(() -> Read.rows(file, "id", "key"))
          .hasMessageContaining(
              encoding.equals("UTF-16") ? "not UTF-8" : "line 3: the bytes are not UTF-8");
      Table table = Read.table(file, encoding, 0);
      assertThat(Read.rows(Read.open(table, "id", "key"), table, "key"))
          .containsExactly(List.of("a"), List.of("é"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "2,b,c", "2,\"b", "2,\"b\"c"})
  void aMalformedRowStopsTheReadOrIsSetAsideAlone(String bad) throws IOException {
    Path file = write("t.csv", "id,key\n1,a\n" + bad + "\n3,c\n");
    assertThatThrownBy(() -> Read.rows(file, "id", "key"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("t.csv, line 3");
    Table lenient = Read.table(file, "UTF-8", 1);
    Tables tables = Read.open(lenient, "id", "key");
    assertThat(Read.rows(tables, lenient, "id")).containsExactly(List.of("1"), List.of("3"));
    assertThat(tables.rejects().inOrder()).extracting(Rejects.Reject::position).containsExactly(3L);
  }

  @Test
  void aCompressedFileThatIsCutShortIsAnError() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(bytes)) {
      gzip.write(
          IntStream.range(0, 300_000)
              .mapToObj(i -> i + ",k")
              .collect(joining("\n", "id,key\n", ""))
              .getBytes(UTF_8));
    }
    Path file =
        Files.write(
            folder.resolve("t.csv.gz"), Arrays.copyOf(bytes.toByteArray(), bytes.size() * 3 / 4));
    assertThatThrownBy(() -> Read.rows(file, "id"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2016-01-31",
        "2016/1/31",
        "20160131",
        "2016-01-31T23:59:00+02:00",
        "2016-01-31 10:00:00.5",
        "31-JAN-16",
        "31-GEN-16 10.00.00,000000 AM",
        "31 January 2016",
        "Jan 31, 2016",
        "31JAN2016:10:00:00",
        "31/01/2016",
        "1/31/16 0:00",
        "31.01.2016",
        "Sun, 31st Jan 2016",
        "201601311030",
        "20160131T103000",
        "20160131 103000",
        "2016-02-01T00:30:00+01:00",
        "2016-01-30 23:30:00-05",
        "2016-01-31Z",
        "30-JAN-16 11.30.00.000000 PM -02:00",
        "2016-02-01T00:30+01:00[Europe/Rome]",
        "1454198400",
        "1454198400000",
        "1454198400000000.0",
        "1454198400000000000"
      })
  void commonSpellingsOfADateAgree(String spelling) throws IOException {
    assertThat(days("\"" + spelling + "\"")).containsExactly("2016-01-31");
  }

  @Test
  void dayAndMonthAreProvenOrAskedFor() throws IOException {
    assertThat(days("01/02/2016", "13/02/2016")).containsExactly("2016-02-01", "2016-02-13");
    assertThat(days("01/02/2016", "02/13/2016")).containsExactly("2016-01-02", "2016-02-13");
    assertThatThrownBy(() -> days("01/02/2016", "03/04/2016"))
        .hasMessageContainingAll("line 2", "date_order");
    assertThatThrownBy(() -> days("13/02/2016", "02/13/2016"))
        .hasMessageContainingAll("line 3", "not a date");
  }

  private List<String> days(String... cells) throws IOException {
    Table table = Read.table(write("d.csv", "day\n" + String.join("\n", cells)), "UTF-8", 0);
    Tables tables = Read.open(table, "day");
    Dates dates = new Dates(tables.dateStyle(table, "day"));
    List<String> days = new ArrayList<>();
    tables.readHere(
        table, row -> days.add(LocalDate.ofEpochDay(dates.epochDay(row.column("day"))).toString()));
    return days;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.25|0.25",
        "0,25|0.25",
        "25%|0.25",
        "2,5E-1|0.25",
        "-45.123456789012345678|-45.123456789012345678",
        "1.2.3|NaN",
        "-|NaN"
      })
  void numbersAreReadAsPeopleWriteThem(String text, double number) {
    assertThat((Object) Numbers.parse(Bytes.of(text))).isEqualTo(number);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void everyRowBetweenManyBrokenQuotesIsRead(String lineEnd) throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("id,name" + lineEnd);
    List<List<String>> whole = new ArrayList<>();
    List<Long> broken = new ArrayList<>();
    for (long row = 0, line = 2; row < 20_000; row++, line++) {
      int kind = row < 500 ? 99 : random.nextInt(100);
      String name =
          kind == 2 ? "two" + lineEnd + "lines" : "n".repeat(row == 9000 ? 100_000 : 1 + kind);
      if (kind < 2 || row == 19_999) {
        text.append(row + (kind == 0 ? ",\"open" : ",\"shut\"early") + lineEnd);
        broken.add(line);
      } else {
        text.append(row + "," + (kind == 2 ? '"' + name + '"' : name) + lineEnd);
        whole.add(List.of(Long.toString(row), name));
        line += kind == 2 ? 1 : 0;
      }
    }
    Table table =
        Read.table(Files.writeString(folder.resolve("broken.csv"), text), "UTF-8", broken.size());
    Tables tables = Read.open(table, "id", "name");
    assertThat(Read.rows(tables, table, "id", "name")).isEqualTo(whole);
    assertThat(tables.rejects().inOrder()).extracting(Rejects.Reject::position).isEqualTo(broken);
  }
}
