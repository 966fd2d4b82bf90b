package kith.link.table;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.io.CharStreams;
import de.siegmar.fastcsv.reader.CsvParseException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.InputException;
import kith.core.config.Table;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The start of a text file, and the search for its dialect. The header is the first line that, with
 * some delimiter, holds every column that the config names; so neither is ever a guess.
 */
final class CsvHead {
  private static final int HEAD_BYTES = 1 << 20;
  private static final int MAX_TITLE_LINES = 100;
  private static final String DELIMITERS = ",;\t|";

  private final Table table;
  private final Path file;
  private final String text;
  private final IntArrayList lineStarts = IntArrayList.of(0);

  /** One line, cut at one delimiter. */
  private record Reading(
      int line, char delimiter, boolean spaced, ImmutableList<String> cells, int lines) {
    long matches(Collection<String> columns) {
      return columns.stream()
          .filter(name -> cells.stream().anyMatch(name::equalsIgnoreCase))
          .count();
    }
  }

  CsvHead(Configuration conf, Table table, Path file) throws IOException {
    this.table = table;
    this.file = file;
    try (InputStream in = TextFiles.open(conf, file)) {
      text = new String(in.readNBytes(HEAD_BYTES), Charset.forName(table.encoding()));
    } catch (IOException e) {
      throw TextFiles.unreadable(conf, file, e);
    }
    Matcher lineEnd = Pattern.compile("\r\n?|\n").matcher(text);
    while (lineStarts.size() <= 2 * MAX_TITLE_LINES && lineEnd.find()) {
      lineStarts.add(lineEnd.end());
    }
  }

  boolean isBlank() {
    char[] chars = text.toCharArray();
    return Cell.skipBlanks(chars, 0, chars.length) == chars.length && chars.length < HEAD_BYTES / 4;
  }

  /** The dialect of a file whose header holds all these columns. */
  Optional<CsvDialect> withHeader(Collection<String> columns) {
    return titleLines()
        .mapToObj(
            line ->
                widest(
                    readings(line, delimiters())
                        .filter(reading -> reading.matches(columns) == columns.size())))
        .flatMap(Optional::stream)
        .findFirst()
        .map(header -> dialect(header, header.line() + header.lines(), header.cells()));
  }

  /** The dialect of a file of unknown columns: its header is the first of its widest lines. */
  Optional<CsvDialect> withAnyHeader(boolean spaces) {
    if (text.contains("\0")) {
      throw noHeader(List.of(""));
    }
    Optional<CsvDialect> found = withAnyHeader(delimiters());
    return spaces && found.filter(dialect -> dialect.names().size() == 1).isPresent()
        ? withAnyHeader(" ")
        : found;
  }

  private Optional<CsvDialect> withAnyHeader(String delimiters) {
    Comparator<Reading> byNames =
        Comparator.comparingInt(
            reading -> Lists.transform(reading.cells(), String::isEmpty).lastIndexOf(false));
    return titleLines()
        .filter(line -> !isCommentOrBlank(line) && !line(line).contains("sep="))
        .limit(20)
        .boxed()
        .flatMap(line -> readings(line, delimiters))
        .filter(reading -> !String.join("", reading.cells()).isEmpty())
        .max(byNames.thenComparingInt(reading -> -reading.line()))
        .map(header -> dialect(header, header.line() + header.lines(), header.cells()));
  }

  /** The dialect of a file whose rows have these columns and no header, after any comment lines. */
  CsvDialect withoutHeader(ImmutableList<String> names, @Nullable Character known) {
    int first =
        IntStream.range(0, lineStarts.size())
            .filter(line -> !isCommentOrBlank(line))
            .findFirst()
            .orElse(lineStarts.size() - 1);
    String candidates = known != null ? known.toString() : delimiters() + " ";
    Reading row =
        readings(first, candidates)
            .min(
                Comparator.comparingInt(
                    reading ->
                        reading.cells().size() < names.size()
                            ? Integer.MAX_VALUE
                            : reading.cells().size()))
            .orElse(new Reading(first, candidates.charAt(0), false, names, 1));
    return dialect(row, first, names);
  }

  /** Whether one of the first lines has any of these names, as a faulty header would. */
  boolean mentionsAny(Collection<String> names) {
    List<String> real = names.stream().filter(name -> !name.isEmpty()).toList();
    return titleLines()
        .limit(3)
        .boxed()
        .flatMap(line -> readings(line, delimiters()))
        .anyMatch(reading -> reading.matches(real) > 0);
  }

  /** Says why no line is a header with these columns. */
  InputException noHeader(Collection<String> columns) {
    String name = Locations.show(file);
    String start = text.substring(0, Math.min(text.length(), 2000));
    if (start.startsWith("PK\3\4")) {
      return new InputException(name + " is a spreadsheet or a zip archive; save it as CSV");
    }
    Optional<Reading> likeliest =
        titleLines()
            .boxed()
            .flatMap(line -> readings(line, delimiters()))
            .max(
                Comparator.<Reading>comparingLong(reading -> reading.matches(columns))
                    .thenComparing(reading -> reading.cells().size() > 1)
                    .thenComparingInt(reading -> -reading.line())
                    .thenComparingInt(reading -> reading.cells().size()));
    ImmutableList<String> found = likeliest.map(Reading::cells).orElse(ImmutableList.of());
    if (start.contains("\0") || String.join("", found).contains("\uFFFD")) {
      return TextFiles.wrongEncoding(name, table.encoding());
    }
    // The parser gives up on a line far past the limit, so that no reading of it is left.
    for (char delimiter : delimiters().toCharArray()) {
      requireFewColumns(CharMatcher.is(delimiter).countIn(line(0)) + 1);
    }
    if (lineStarts.size() == 1 && text.length() >= HEAD_BYTES / 4) {
      return new InputException(name + ": the first line is over the limit of 1 MB for a header");
    }
    return Headers.missingColumn(name, table, columns, found);
  }

  private void requireFewColumns(int columns) {
    if (columns > CsvDialect.MAX_COLUMNS) {
      throw new InputException(
          Locations.show(file)
              + " has "
              + columns
              + " columns, over the limit of "
              + CsvDialect.MAX_COLUMNS);
    }
  }

  private CsvDialect dialect(Reading reading, int preambleLines, ImmutableList<String> names) {
    requireFewColumns(names.size());
    String preamble =
        preambleLines < lineStarts.size()
            ? text.substring(0, lineStarts.getInt(preambleLines))
            : text;
    Charset charset = Charset.forName(table.encoding());
    return new CsvDialect(
        reading.delimiter(),
        reading.spaced(),
        text.contains("\n") ? '\n' : '\r',
        table.encoding(),
        preambleLines > reading.line(),
        preambleLines,
        charset.canEncode() ? preamble.getBytes(charset).length : 0,
        names);
  }

  private IntStream titleLines() {
    return IntStream.range(0, Math.min(lineStarts.size(), MAX_TITLE_LINES + 1));
  }

  private String delimiters() {
    if (table.delimiter() != null) {
      return table.delimiter().toString();
    }
    Matcher declared = Pattern.compile("(?i)\uFEFF?\"?sep=([^\"\r\n])").matcher(text);
    return declared.lookingAt() ? declared.group(1) : DELIMITERS;
  }

  private boolean isCommentOrBlank(int line) {
    String trimmed = Cell.trim(line(line));
    return trimmed.isEmpty() || trimmed.startsWith("#") || trimmed.startsWith("%");
  }

  private String line(int line) {
    return text.substring(
        lineStarts.getInt(line),
        line + 1 < lineStarts.size() ? lineStarts.getInt(line + 1) : text.length());
  }

  private Stream<Reading> readings(int line, String delimiters) {
    return delimiters
        .chars()
        .mapToObj(delimiter -> read(line, (char) delimiter))
        .flatMap(Optional::stream);
  }

  private Optional<Reading> read(int line, char delimiter) {
    int start = lineStarts.getInt(line);
    start += text.startsWith("\uFEFF", start) ? 1 : 0;
    boolean spaced = delimiter > ' ' && line(line).contains(delimiter + " ");
    try {
      Reader rest = new StringReader(text);
      CharStreams.skipFully(rest, start);
      return CsvDialect.parser(delimiter, spaced).ofCsvRecord(rest).stream()
          .findFirst()
          .map(
              record -> {
                int lines =
                    1
                        + (int)
                            record.getFields().stream()
                                .mapToLong(cell -> (cell + ".").lines().count() - 1)
                                .sum();
                ImmutableList<String> cells =
                    record.getFields().stream()
                        .filter(cell -> delimiter != ' ' || !cell.isEmpty())
                        .map(cell -> Cell.trim(CharMatcher.is('"').trimFrom(Cell.trim(cell))))
                        .collect(toImmutableList());
                return new Reading(line, delimiter, spaced, cells, lines);
              });
    } catch (CsvParseException | IOException notThisDelimiter) {
      return Optional.empty();
    }
  }

  private static Optional<Reading> widest(Stream<Reading> readings) {
    return readings.max(Comparator.comparingInt(reading -> reading.cells().size()));
  }
}
