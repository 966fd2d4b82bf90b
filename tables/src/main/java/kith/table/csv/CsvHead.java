package kith.table.csv;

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
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.table.config.Table;
import kith.table.config.TextFormat;
import kith.table.file.Headers;
import kith.table.file.TextFiles;
import kith.table.value.Blanks;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The start of a text file, and the search for its dialect. The header is the first line that, with
 * some delimiter, holds every column that the config names; so neither is ever a guess.
 */
public final class CsvHead {
  static final char HIVE_DELIMITER = '\1';

  private static final int HEAD_BYTES = 1 << 20;
  private static final int MAX_TITLE_LINES = 100;
  private static final String DELIMITERS = ",;\t|" + HIVE_DELIMITER;
  private static final Pattern UNDERLINE = Pattern.compile("--[-\\p{Punct}\\s]*");

  private final Table table;
  private final TextFormat format;
  private final Path file;
  private final String text;
  private final boolean wholeFile;
  private final IntArrayList lineStarts = IntArrayList.of(0);

  /** The row that starts on one line, in one syntax. */
  private record Reading(int line, TextSyntax syntax, ImmutableList<String> cells, int lines) {
    long matches(Collection<String> columns) {
      return (long) columns.size() - Headers.lacking(columns, cells).size();
    }
  }

  public CsvHead(Configuration conf, Table table, Path file) throws IOException {
    this.table = table;
    this.format = table.text();
    this.file = file;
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

  public boolean isBlank() {
    return wholeFile && Blanks.trim(text).isEmpty();
  }

  /** The first lines that are not empty, trimmed. */
  public List<String> firstLines() {
    return IntStream.range(0, lineStarts.size() - (lineStarts.size() > 2 * MAX_TITLE_LINES ? 1 : 0))
        .mapToObj(line -> Blanks.trim(line(line)))
        .filter(line -> !line.isEmpty())
        .toList();
  }

  /** The dialect of a file whose header holds all these columns. */
  public Optional<CsvDialect> withHeader(Collection<String> columns) throws IOException {
    return belowHeader(
        titleLines()
            .filter(line -> format.columns().isEmpty() || !isRemark(line))
            .mapToObj(
                line ->
                    readings(line, delimiters())
                        .filter(reading -> reading.matches(columns) == columns.size())
                        .max(Comparator.comparingInt(reading -> reading.cells().size())))
            .flatMap(Optional::stream)
            .findFirst());
  }

  /** The dialect of a file of unknown columns: its header is the first of its widest lines. */
  public Optional<CsvDialect> withAnyHeader(boolean spaces) throws IOException {
    if (text.contains("\0")) {
      throw noHeader(List.of(""));
    }
    Optional<Reading> header = widestLine(delimiters());
    return belowHeader(
        spaces && header.filter(found -> found.cells().size() == 1).isPresent()
            ? widestLine(" ")
            : header);
  }

  private Optional<Reading> widestLine(String delimiters) {
    Comparator<Reading> byNames =
        Comparator.comparingInt(
            reading -> Lists.transform(reading.cells(), String::isEmpty).lastIndexOf(false));
    return titleLines()
        .filter(line -> !isRemark(line) && !line(line).contains("sep="))
        .limit(20)
        .boxed()
        .flatMap(line -> readings(line, delimiters))
        .filter(reading -> !String.join("", reading.cells()).isEmpty())
        .max(byNames.thenComparingInt(reading -> -reading.line()));
  }

  private Optional<CsvDialect> belowHeader(Optional<Reading> found) throws IOException {
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Reading header = found.get();
    if (isUnderline(header.line() + 1) && isUnderline(header.line() + 3)) {
      throw wrappedSpool();
    }
    int firstRow = header.line() + header.lines();
    boolean quoted = line(header.line()).contains("\"" + header.syntax().delimiter());
    return Optional.of(
        trial(firstRow)
            .settle(dialect(header.syntax(), header.line(), firstRow, header.cells()), quoted));
  }

  private boolean isUnderline(int line) {
    return line < lineStarts.size() && UNDERLINE.matcher(line(line)).matches();
  }

  private InputException wrappedSpool() {
    return new InputException(
        Locations.show(file)
            + " is a spool whose rows are wrapped over several lines; spool it again with a larger LINESIZE");
  }

  /**
   * The dialect of a file whose rows have these columns and no header.
   *
   * @param known the delimiter of the table's other files
   */
  public CsvDialect withoutHeader(ImmutableList<String> names, @Nullable Character known)
      throws IOException {
    int first =
        IntStream.range(0, lineStarts.size())
            .filter(line -> !isRemark(line))
            .findFirst()
            .orElse(lineStarts.size() - 1);
    List<CsvDialect> best = new ArrayList<>();
    long fewest = Long.MAX_VALUE;
    String candidates =
        known != null ? known.toString() : delimitersOfRow(line(first), names.size());
    for (int i = 0; i < candidates.length(); i++) {
      CsvDialect dialect = headless(candidates.charAt(i), first, names);
      long misfits =
          candidates.length() == 1 ? 0 : trial(dialect.preamble().lines()).misfits(dialect);
      if (misfits < fewest) {
        best.clear();
        fewest = misfits;
      }
      if (misfits == fewest) {
        best.add(dialect);
      }
    }
    // Text rarely holds a tab and often holds a space, so only ties among punctuation are open.
    if (fewest == 0
        && best.size() > 1
        && best.get(0).syntax().delimiter() > ' '
        && best.get(1).syntax().delimiter() > ' ') {
      throw new InputException(
          Locations.show(file)
              + ": its rows fit both '"
              + best.get(0).syntax().delimiter()
              + "' and '"
              + best.get(1).syntax().delimiter()
              + "' between the cells; set "
              + table.setting("delimiter"));
    }
    return best.get(0);
  }

  /** The delimiters that a row of so many cells may have, the surest first. */
  private String delimitersOfRow(String row, int cells) {
    if (delimiters().length() == 1 || cells == 1) {
      return delimiters().substring(0, 1);
    }
    String present = CharMatcher.anyOf(row).retainFrom(HIVE_DELIMITER + "\t,;| ");
    return present.isEmpty() ? "," : present;
  }

  private CsvDialect headless(char delimiter, int firstPlain, ImmutableList<String> names)
      throws IOException {
    // Remarks are skipped as lines, lest a quote in one take rows with it. One with a row's shape
    // is left for the reader to decide.
    int firstRow =
        IntStream.range(0, firstPlain)
            .filter(
                line ->
                    format.commentMarks() == null
                        && delimiter > ' '
                        && CharMatcher.is(delimiter).countIn(line(line)) == names.size() - 1
                        && !Blanks.trim(line(line)).isEmpty())
            .findFirst()
            .orElse(firstPlain + (format.flavour() == TextFormat.Flavour.MATRIX_MARKET ? 1 : 0));
    TextSyntax syntax =
        format.flavour() == TextFormat.Flavour.NETWORKX
            ? new NetworkxList(delimiter, names.get(2))
            : delimited(firstPlain, delimiter);
    return trial(firstRow).settle(dialect(syntax, firstRow, firstRow, names), false);
  }

  /** Whether one of the first lines has any of these names, as a faulty header would. */
  public boolean mentionsAny(Collection<String> names) {
    List<String> real = names.stream().filter(name -> !name.isEmpty()).toList();
    return titleLines()
        .limit(3)
        .boxed()
        .flatMap(line -> readings(line, delimiters()))
        .anyMatch(reading -> reading.matches(real) > 0);
  }

  /** Says why no line is a header with these columns. */
  public InputException noHeader(Collection<String> columns) {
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
      return TextFiles.wrongEncoding(name, format.encoding());
    }
    // The parser gives up on a line far past the limit, so that no reading of it is left.
    delimiters()
        .chars()
        .forEach(
            delimiter -> requireFewColumns(CharMatcher.is((char) delimiter).countIn(line(0)) + 1));
    if (lineStarts.size() == 1 && !wholeFile) {
      return new InputException(name + ": the first line is over the limit of 1 MB for a header");
    }
    return titleLines().anyMatch(line -> isUnderline(line) && isUnderline(line + 2))
        ? wrappedSpool()
        : Headers.missingColumn(file, table, columns, found);
  }

  private void requireFewColumns(int columns) {
    InputException.require(
        columns <= CsvDialect.MAX_COLUMNS,
        Locations.show(file)
            + " has "
            + columns
            + " columns, over the limit of "
            + CsvDialect.MAX_COLUMNS);
  }

  /**
   * The header, if there is one, takes the lines from {@code headerLine} up to {@code firstRow}.
   */
  private CsvDialect dialect(
      TextSyntax syntax, int headerLine, int firstRow, ImmutableList<String> names) {
    requireFewColumns(names.size());
    Charset charset = Charset.forName(format.encoding());
    ImmutableList<String> skipped =
        IntStream.range(0, Math.min(headerLine, lineStarts.size()))
            .mapToObj(line -> Blanks.trim(line(line)))
            .filter(line -> !line.isEmpty())
            .map(line -> Comments.isMarked(format, line) ? Comments.REASON : "title")
            .collect(toImmutableList());
    long bytes =
        charset.canEncode() ? text.substring(0, start(firstRow)).getBytes(charset).length : 0;
    return new CsvDialect(
        table,
        syntax,
        false,
        text.contains("\n") ? '\n' : '\r',
        new CsvDialect.Preamble(firstRow, bytes, firstRow > headerLine, skipped),
        names);
  }

  private SyntaxTrial trial(int firstRow) {
    int end =
        wholeFile ? text.length() : Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    String rows = text.substring(start(firstRow), Math.max(start(firstRow), end));
    return new SyntaxTrial(rows.startsWith("\uFEFF") ? rows.substring(1) : rows);
  }

  private IntStream titleLines() {
    return IntStream.range(0, Math.min(lineStarts.size(), MAX_TITLE_LINES + 1));
  }

  private String delimiters() {
    if (format.delimiter() != null) {
      return format.delimiter().toString();
    }
    Matcher declared = Pattern.compile("(?i)\uFEFF?\"?sep=([^\"\r\n])").matcher(text);
    return declared.lookingAt() ? declared.group(1) : DELIMITERS;
  }

  /** Whether a line is empty, or plainly a comment. */
  private boolean isRemark(int line) {
    String trimmed = Blanks.trim(line(line));
    return trimmed.isEmpty()
        || (Comments.isMarked(format, trimmed)
            && (format.commentMarks() != null || Comments.isProse(trimmed)));
  }

  private int start(int line) {
    return line < lineStarts.size() ? lineStarts.getInt(line) : text.length();
  }

  private String line(int line) {
    return text.substring(start(line), start(line + 1));
  }

  private Delimited delimited(int line, char delimiter) {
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
            delimiter == HIVE_DELIMITER ? TextFormat.NONE : apostrophes ? '\'' : '"'),
        Objects.requireNonNullElse(format.escape(), TextFormat.NONE));
  }

  private Stream<Reading> readings(int line, String delimiters) {
    Optional<FixedWidth> underlined =
        format.delimiter() == null ? FixedWidth.markedBy(line(line + 1)) : Optional.empty();
    return underlined.isPresent()
        ? Stream.of(
            new Reading(
                line,
                underlined.get(),
                ImmutableList.copyOf(underlined.get().cut(line(line).stripTrailing())),
                1))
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
