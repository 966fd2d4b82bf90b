package kith.table.csv;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.Reader;
import java.util.function.LongSupplier;

/**
 * Text in which a parser can start anew on a line that it has read past. It keeps what lies between
 * the row being parsed and the end of the parser's buffer.
 */
final class RereadableLines extends Reader {
  private static final int LEAST_READ = 1 << 13;

  /** A parser that starts anew drops what it has read ahead, so that must not be much. */
  private static final int MOST_GIVEN = 1 << 10;

  private final Reader text;
  private LongSupplier oldestNeeded = () -> 0;
  private char[] window = new char[4 * LEAST_READ];

  /** The line that starts at {@link #start} in the window. */
  private long line;

  private int start;
  private int position;
  private int end;

  /** The text starts with this line. */
  RereadableLines(Reader text, long line) {
    this.text = text;
    this.line = line;
  }

  /**
   * Goes on from the start of a line. Those before {@code oldestNeeded} may be forgotten from now
   * on.
   */
  void restartAt(long wanted, LongSupplier oldestNeeded) throws IOException {
    this.oldestNeeded = () -> wanted;
    while (!dropBefore(wanted)) {
      start = Math.max(start, end - 1);
      if (!fill()) {
        start = end;
        break;
      }
    }
    position = start;
    this.oldestNeeded = oldestNeeded;
  }

  /** Returns whether the window reaches that line. */
  @CanIgnoreReturnValue
  private boolean dropBefore(long wanted) {
    // The last character waits, since a carriage return may have a line feed after it.
    for (int i = start; line < wanted && i + 1 < end; i++) {
      if (window[i] == '\n' || (window[i] == '\r' && window[i + 1] != '\n')) {
        line++;
        start = i + 1;
      }
    }
    return line >= wanted;
  }

  private boolean fill() throws IOException {
    if (window.length - end < LEAST_READ) {
      dropBefore(oldestNeeded.getAsLong());
      char[] next = 2 * (end - start) > window.length ? new char[2 * window.length] : window;
      System.arraycopy(window, start, next, 0, end - start);
      window = next;
      position -= start;
      end -= start;
      start = 0;
    }
    int count = text.read(window, end, window.length - end);
    end += Math.max(0, count);
    return count > 0;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    if (position == end && !fill()) {
      return -1;
    }
    int count = Math.min(Math.min(length, MOST_GIVEN), end - position);
    System.arraycopy(window, position, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
