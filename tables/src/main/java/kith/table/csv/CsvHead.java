package kith.table.csv;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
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
 * The search for a text file's dialect. The header is the first line that, with some delimiter,
 * holds every column that the config names; so neither is ever a guess.
 */
public final class CsvHead {
  static final char HIVE_DELIMITER = '\1';

  private final Table table;
  private final TextFormat format;
  private final Path file;
  private final HeadText head;

  public CsvHead(Configuration conf, Table table, Path file) throws IOException {
    this.table = table;
    this.format = table.text();
    this.file = file;
    head = new HeadText(conf, format, file);
  }

  public boolean isBlank() {
    return head.isBlank();
  }

  /** The first lines that are not empty, trimmed. */
  public List<String> firstLines() {
    return head.firstLines();
  }

  /** The dialect of a file whose header holds all these columns. */
  public Optional<CsvDialect> withHeader(Collection<String> columns) throws IOException {
    return belowHeader(
        head.titleLines()
            .filter(line -> format.columns().isEmpty() || !head.isRemark(line))
            .mapToObj(line ->
                head.readings(line, head.delimiters())
                    .filter(reading -> reading.matches(columns) == columns.size())
                    .max(Comparator.comparingInt(reading -> reading.cells().size())))
            .flatMap(Optional::stream)
            .findFirst());
  }

  /** The dialect of a file of unknown columns: its header is the first of its widest lines. */
  public Optional<CsvDialect> withAnyHeader(boolean spaces) throws IOException {
    if (head.text().contains("\0")) {
      throw noHeader(List.of(""));
    }
    Optional<HeadText.Reading> header = widestLine(head.delimiters());
    return belowHeader(
        spaces && header.filter(found -> found.cells().size() == 1).isPresent()
            ? widestLine(" ")
            : header);
  }

  private Optional<HeadText.Reading> widestLine(String delimiters) {
    Comparator<HeadText.Reading> byNames =
        Comparator.comparingInt(
            reading -> Lists.transform(reading.cells(), String::isEmpty).lastIndexOf(false));
    return head.titleLines()
        .filter(line -> !head.isRemark(line) && !head.line(line).contains("sep="))
        .limit(20)
        .boxed()
        .flatMap(line -> head.readings(line, delimiters))
        .filter(reading -> !String.join("", reading.cells()).isEmpty())
        .max(byNames.thenComparingInt(reading -> -reading.line()));
  }

  private Optional<CsvDialect> belowHeader(Optional<HeadText.Reading> found) throws IOException {
    if (found.isEmpty()) {
      return Optional.empty();
    }
    HeadText.Reading header = found.get();
    if (head.isUnderline(header.line() + 1) && head.isUnderline(header.line() + 3)) {
      throw wrappedSpool();
    }
    int firstRow = header.line() + header.lines();
    boolean quoted = head.line(header.line()).contains("\"" + header.syntax().delimiter());
    return Optional.of(
        head.trial(firstRow)
            .settle(dialect(header.syntax(), header.line(), firstRow, header.cells()), quoted));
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
        IntStream.range(0, head.lineCount())
            .filter(line -> !head.isRemark(line))
            .findFirst()
            .orElse(head.lineCount() - 1);
    List<CsvDialect> best = new ArrayList<>();
    long fewest = Long.MAX_VALUE;
    String candidates =
        known != null ? known.toString() : delimitersOfRow(head.line(first), names.size());
    for (int i = 0; i < candidates.length(); i++) {
      CsvDialect dialect = headless(candidates.charAt(i), first, names);
      long misfits =
          candidates.length() == 1 ? 0 : head.trial(dialect.preamble().lines()).misfits(dialect);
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
    if (head.delimiters().length() == 1 || cells == 1) {
      return head.delimiters().substring(0, 1);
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
            .filter(line ->
                format.commentMarks() == null
                    && delimiter > ' '
                    && CharMatcher.is(delimiter).countIn(head.line(line)) == names.size() - 1
                    && !Blanks.trim(head.line(line)).isEmpty())
            .findFirst()
            .orElse(firstPlain + (format.flavour() == TextFormat.Flavour.MATRIX_MARKET ? 1 : 0));
    TextSyntax syntax =
        format.flavour() == TextFormat.Flavour.NETWORKX
            ? new NetworkxList(delimiter, names.get(2))
            : head.delimited(firstPlain, delimiter);
    return head.trial(firstRow).settle(dialect(syntax, firstRow, firstRow, names), false);
  }

  /** Whether one of the first lines has any of these names, as a faulty header would. */
  public boolean mentionsAny(Collection<String> names) {
    List<String> real = names.stream().filter(name -> !name.isEmpty()).toList();
    return head.titleLines()
        .limit(3)
        .boxed()
        .flatMap(line -> head.readings(line, head.delimiters()))
        .anyMatch(reading -> reading.matches(real) > 0);
  }

  /** Says why no line is a header with these columns. */
  public InputException noHeader(Collection<String> columns) {
    String name = Locations.show(file);
    String start = head.text().substring(0, Math.min(head.text().length(), 2000));
    if (start.startsWith("PK\3\4")) {
      return new InputException(name + " is a spreadsheet or a zip archive; save it as CSV");
    }
    Optional<HeadText.Reading> likeliest =
        head.titleLines()
            .boxed()
            .flatMap(line -> head.readings(line, head.delimiters()))
            .max(
                Comparator.<HeadText.Reading>comparingLong(reading -> reading.matches(columns))
                    .thenComparing(reading -> reading.cells().size() > 1)
                    .thenComparingInt(reading -> -reading.line())
                    .thenComparingInt(reading -> reading.cells().size()));
    ImmutableList<String> found = likeliest.map(HeadText.Reading::cells).orElse(ImmutableList.of());
    if (start.contains("\0") || String.join("", found).contains("\uFFFD")) {
      return TextFiles.wrongEncoding(name, format.encoding());
    }
    // The parser gives up on a line far past the limit, so that no reading of it is left.
    head.delimiters()
        .chars()
        .forEach(delimiter ->
            requireFewColumns(CharMatcher.is((char) delimiter).countIn(head.line(0)) + 1));
    if (head.lineCount() == 1 && !head.isWholeFile()) {
      return new InputException(name + ": the first line is over the limit of 1 MB for a header");
    }
    return head.titleLines().anyMatch(line -> head.isUnderline(line) && head.isUnderline(line + 2))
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
        IntStream.range(0, Math.min(headerLine, head.lineCount()))
            .mapToObj(line -> Blanks.trim(head.line(line)))
            .filter(line -> !line.isEmpty())
            .map(line -> Comments.isMarked(format, line) ? Comments.REASON : "title")
            .collect(toImmutableList());
    long bytes =
        charset.canEncode()
            ? head.text().substring(0, head.start(firstRow)).getBytes(charset).length
            : 0;
    return new CsvDialect(
        table,
        syntax,
        false,
        head.text().contains("\n") ? '\n' : '\r',
        Math.max(1, head.start(head.lineCount() - 1) / head.lineCount()),
        new CsvDialect.Preamble(firstRow, bytes, firstRow > headerLine, skipped),
        names);
  }
}
