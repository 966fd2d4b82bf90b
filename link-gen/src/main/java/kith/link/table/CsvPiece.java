package kith.link.table;

import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.ImmutableIntArray;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.OptionalLong;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Seekable;

/**
 * Whole rows of a text file.
 *
 * @param positions for each column of the row, its position in the file
 * @param offset 0, or the start of a row in an uncompressed file
 * @param length the bytes to read, or {@link Long#MAX_VALUE} for all
 * @param linesBefore the lines in the file before {@code offset}
 */
record CsvPiece(
    String file,
    CsvDialect dialect,
    ImmutableIntArray positions,
    long offset,
    long length,
    long linesBefore,
    long bytes)
    implements Piece {

  CsvPiece range(long from, long to, long lines) {
    return new CsvPiece(file, dialect, positions, from, to - from, lines, to - from);
  }

  @Override
  public void read(Configuration conf, Row row, Listener listener) throws IOException {
    OptionalLong broken = readAfter(offset == 0 ? dialect.preambleLines() : 0, conf, row, listener);
    // The parser cannot go on after a broken quote, so it starts anew on the line below.
    while (broken.isPresent()) {
      listener.malformed(
          broken.getAsLong(),
          "a quote is not closed where its cell ends, or the cell is over the limit of "
              + CsvDialect.MAX_CELL_CHARS
              + " characters");
      broken = readAfter(broken.getAsLong() - linesBefore, conf, row, listener);
    }
  }

  /** Returns the line of the first row that does not parse, if there is one. */
  private OptionalLong readAfter(long skippedLines, Configuration conf, Row row, Listener listener)
      throws IOException {
    CsvCells cells = new CsvCells(dialect, positions, row, linesBefore + skippedLines);
    try (BufferedReader text = open(conf, CodingErrorAction.REPORT)) {
      for (long line = 0; line < skippedLines && text.readLine() != null; ) {
        line++;
      }
      skipByteOrderMark(text);
      for (CsvCells read :
          CsvDialect.parser(dialect.delimiter(), dialect.spaced()).build(cells, text)) {
        if (!read.tell(listener)) {
          break;
        }
      }
      return OptionalLong.empty();
    } catch (CsvParseException e) {
      Throwables.throwIfInstanceOf(Throwables.getRootCause(e), Error.class);
      return OptionalLong.of(cells.line());
    } catch (CharacterCodingException e) {
      throw wrongEncoding(conf);
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw wrongEncoding(conf);
      }
      if (TextFiles.codec(conf, new Path(file)) != null) {
        throw TextFiles.damaged(file, e);
      }
      throw e;
    }
  }

  private static void skipByteOrderMark(BufferedReader text) throws IOException {
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
  }

  private BufferedReader open(Configuration conf, CodingErrorAction onBadBytes) throws IOException {
    InputStream in = TextFiles.open(conf, new Path(file));
    if (offset > 0) {
      ((Seekable) in).seek(offset);
    }
    CharsetDecoder decoder =
        Charset.forName(dialect.encoding())
            .newDecoder()
            .onMalformedInput(onBadBytes)
            .onUnmappableCharacter(onBadBytes);
    return new BufferedReader(new InputStreamReader(ByteStreams.limit(in, length), decoder));
  }

  /** The decoder works ahead of the parser, so the line takes a second look. */
  private InputException wrongEncoding(Configuration conf) throws IOException {
    try (BufferedReader text = open(conf, CodingErrorAction.REPLACE)) {
      long line =
          linesBefore + 1 + text.lines().takeWhile(each -> !each.contains("\uFFFD")).count();
      return TextFiles.wrongEncoding(
          Locations.show(new Path(file)) + ", line " + line, dialect.encoding());
    }
  }
}
