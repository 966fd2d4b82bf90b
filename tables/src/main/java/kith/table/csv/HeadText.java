package kith.table.csv;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.io.CharStreams;
import de.siegmar.fastcsv.reader.CsvParseException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.table.config.TextFormat;
import kith.table.file.Headers;
import kith.table.file.TextFiles;
import kith.table.value.Blanks;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The first lines of a text file, and the ways in which each could be read as a row. */
final class HeadText {
  private static final int HEAD_BYTES = 1 << 20;
  private static final int MAX_TITLE_LINES = 100;
  private static final String DELIMITERS = ",;\t|" + CsvHead.HIVE_DELIMITER;
  private static final Pattern UNDERLINE = Pattern.compile("--[-\\p{Punct}\\s]*");

  private final TextFormat format;
  private final String text;
  private final boolean wholeFile;
  private final IntArrayList lineStarts = IntArrayList.of(0);

  /** The row that starts on one line, in one syntax. */
  record Reading(int line, TextSyntax syntax, ImmutableList<String> cells, int lines) {
    long matches(Collection<String> columns) {
      return (long) columns.size() - Headers.lacking(columns, cells).size();
    }
  }

  HeadText(Configuration conf, TextFormat format, Path file) throws IOException {
    this.format = format;
    try (InputStream in = TextFiles.open(conf, file)) {
      byte[] bytes = in.readNBytes(HEAD_BYTES);
      text = new String(bytes, Charset.forName(format.encoding()));
      wholeFile = bytes.length < HEAD_BYTES;
    } catch (IOException e) {
      throw TextFiles.unreadable(conf, file, e);
    }
    Matcher lineEnd = Pattern.compile("\r\n?|\n").matcher(text);
    while (lineStarts.size() <= 2 * MAX_TITLE_LINES && lineEnd.find()) {
      lineStarts.add(lineEnd.end());
    }
  }

  String text() {
    return text;
  }

  boolean isWholeFile() {
    return wholeFile;
  }

  int lineCount() {
    return lineStarts.size();
  }

  boolean isBlank() {
    return wholeFile && Blanks.trim(text).isEmpty();
  }

  /** The first lines that are not empty, trimmed. */
  List<String> firstLines() {
    return IntStream.range(0, lineStarts.size() - (lineStarts.size() > 2 * MAX_TITLE_LINES ? 1 : 0))
        .mapToObj(line -> Blanks.trim(line(line)))
        .filter(line -> !line.isEmpty())
        .toList();
  }

  boolean isUnderline(int line) {
    return line < lineStarts.size() && UNDERLINE.matcher(line(line)).matches();
  }

  SyntaxTrial trial(int firstRow) {
    int end =
        wholeFile ? text.length() : Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    String rows = text.substring(start(firstRow), Math.max(start(firstRow), end));
    return new SyntaxTrial(rows.startsWith("\uFEFF") ? rows.substring(1) : rows);
  }

  IntStream titleLines() {
    return IntStream.range(0, Math.min(lineStarts.size(), MAX_TITLE_LINES + 1));
  }

  String delimiters() {
    if (format.delimiter() != null) {
      return format.delimiter().toString();
    }
    Matcher declared = Pattern.compile("(?i)\uFEFF?\"?sep=([^\"\r\n])").matcher(text);
    return declared.lookingAt() ? declared.group(1) : DELIMITERS;
  }

  /** Whether a line is empty, or plainly a comment. */
  boolean isRemark(int line) {
    String trimmed = Blanks.trim(line(line));
    return trimmed.isEmpty()
        || (Comments.isMarked(format, trimmed)
            && (format.commentMarks() != null || Comments.isProse(trimmed)));
  }

  int start(int line) {
    return line < lineStarts.size() ? lineStarts.getInt(line) : text.length();
  }

  String line(int line) {
    return text.substring(start(line), start(line + 1));
  }

  Delimited delimited(int line, char delimiter) {
    // Hive, whose delimiter nobody else uses, has no quoting. Sqoop may put every cell in
    // apostrophes.
    String row = Blanks.trim(line(line));
    boolean apostrophes =
        row.startsWith("'") && row.endsWith("'") && row.contains("'" + delimiter + "'");
    return new Delimited(
        delimiter,
        delimiter > ' ' && line(line).contains(delimiter + " "),
        Objects.requireNonNullElse(
            format.quote(),
            delimiter == CsvHead.HIVE_DELIMITER ? TextFormat.NONE : apostrophes ? '\'' : '"'),
        Objects.requireNonNullElse(format.escape(), TextFormat.NONE));
  }

  Stream<Reading> readings(int line, String delimiters) {
    Optional<FixedWidth> underlined =
        format.delimiter() == null ? FixedWidth.markedBy(line(line + 1)) : Optional.empty();
    return underlined.isPresent()
        ? Stream.of(
            new Reading(
                line, underlined.get(), underlined.get().cut(line(line).stripTrailing()), 1))
        : delimiters
            .chars()
            .mapToObj(delimiter -> read(line, delimited(line, (char) delimiter)))
            .flatMap(Optional::stream);
  }

  private Optional<Reading> read(int line, Delimited syntax) {
    try {
      Reader rest = new StringReader(text);
      CharStreams.skipFully(rest, start(line) + (text.startsWith("\uFEFF", start(line)) ? 1 : 0));
      return syntax.fastParser().ofCsvRecord(rest).stream()
          .findFirst()
          .map(record -> reading(line, syntax, record.getFields()));
    } catch (CsvParseException | IOException notThisDelimiter) {
      return Optional.empty();
    }
  }

  private static Reading reading(int line, Delimited syntax, List<String> fields) {
    int lines = 1 + (int) fields.stream().mapToLong(cell -> (cell + ".").lines().count() - 1).sum();
    ImmutableList<String> cells =
        fields.stream()
            .filter(cell -> syntax.delimiter() != ' ' || !cell.isEmpty())
            .map(cell -> Blanks.trim(CharMatcher.is('"').trimFrom(Blanks.trim(cell))))
            .collect(toImmutableList());
    return new Reading(line, syntax, cells, lines);
  }
}
