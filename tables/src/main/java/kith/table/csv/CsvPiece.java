package kith.table.csv;

import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.table.file.ColumnMap;
import kith.table.file.Piece;
import kith.table.file.Row;
import kith.table.file.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Seekable;

/**
 * Whole rows of a text file.
 *
 * @param offset 0, or the start of a row in an uncompressed file
 * @param length the bytes to read, or {@link Long#MAX_VALUE} for all
 * @param linesBefore the lines in the file before {@code offset}
 */
public record CsvPiece(
    String file,
    CsvDialect dialect,
    ColumnMap columns,
    long offset,
    long length,
    long linesBefore,
    long bytes)
    implements Piece {

  public static CsvPiece whole(Path file, CsvDialect dialect, ColumnMap columns, long bytes) {
    return new CsvPiece(file.toString(), dialect, columns, 0, Long.MAX_VALUE, 0, bytes);
  }

  public CsvPiece range(long from, long to, long lines) {
    return new CsvPiece(file, dialect, columns, from, to - from, lines, to - from);
  }

  @Override
  public long rows() {
    return bytes / dialect.lineLength();
  }

  @Override
  public void read(Configuration conf, Row row, Listener listener) throws IOException {
    if (offset == 0) {
      dialect.preamble().skipped().forEach(listener::skipped);
    }
    try {
      long head = offset == 0 ? dialect.preamble().lines() : 0;
      CsvCells cells =
          new CsvCells(
              dialect, columns, row, listener, linesBefore + head, length == Long.MAX_VALUE);
      try (BufferedReader text = open(conf, CodingErrorAction.REPORT, listener)) {
        for (long line = 0; line < head && text.readLine() != null; ) {
          line++;
        }
        skipByteOrderMark(text);
        if (parse(text, cells, listener)) {
          return;
        }
      }
      readPastBrokenQuotes(cells.line(), conf, row, listener);
    } catch (CharacterCodingException e) {
      throw wrongEncoding(conf);
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw wrongEncoding(conf);
      }
      if (TextFiles.isCompressed(conf, new Path(file))) {
        throw TextFiles.damaged(file, e);
      }
      throw e;
    }
  }

  /** The parser cannot go on after a broken quote, so it starts anew on the line below each. */
  private void readPastBrokenQuotes(
      long firstBroken, Configuration conf, Row row, Listener listener) throws IOException {
    try (RereadableLines text =
        new RereadableLines(open(conf, CodingErrorAction.REPORT, listener), linesBefore + 1)) {
      for (long broken = firstBroken; ; ) {
        CsvCells cells = new CsvCells(dialect, columns, row, listener, broken, false);
        text.restartAt(broken + 1, cells::line);
        if (parse(text, cells, listener)) {
          return;
        }
        broken = cells.line();
      }
    }
  }

  /** Returns false if it had to stop at a row, which it has then reported. */
  private boolean parse(Reader text, CsvCells cells, Listener listener) throws IOException {
    try {
      if (dialect.syntax().parse(text, cells)) {
        return true;
      }
    } catch (CsvCells.Ambiguous e) {
      throw new InputException(
          Locations.show(new Path(file)) + ", line " + cells.line() + ": " + e.getMessage());
    }
    listener.malformed(
        cells.line(),
        "a quote is not closed where its cell ends, or the cell is over the limit of "
            + TextSyntax.MAX_CELL_CHARS
            + " characters; for a file without quoting set "
            + dialect.table().setting("quote")
            + " to none, and for Spark's \\\" set escape to '\\'");
    return false;
  }

  private static void skipByteOrderMark(BufferedReader text) throws IOException {
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
  }

  private BufferedReader open(Configuration conf, CodingErrorAction onBadBytes, Listener listener)
      throws IOException {
    InputStream in = TextFiles.open(conf, new Path(file));
    if (offset > 0) {
      ((Seekable) in).seek(offset);
    }
    CharsetDecoder decoder =
        dialect
            .charset()
            .newDecoder()
            .onMalformedInput(onBadBytes)
            .onUnmappableCharacter(onBadBytes);
    CountingInputStream counted = new CountingInputStream(ByteStreams.limit(in, length));
    listener.watch(() -> (double) counted.getCount() / bytes);
    return new BufferedReader(new InputStreamReader(counted, decoder));
  }

  /** The decoder works ahead of the parser, so the line takes a second look. */
  private InputException wrongEncoding(Configuration conf) throws IOException {
    try (BufferedReader text = open(conf, CodingErrorAction.REPLACE, position -> true)) {
      long line =
          linesBefore + 1 + text.lines().takeWhile(each -> !each.contains("\uFFFD")).count();
      return TextFiles.wrongEncoding(
          Locations.show(new Path(file)) + ", line " + line, dialect.charset().name());
    }
  }
}
