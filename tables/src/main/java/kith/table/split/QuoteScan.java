package kith.table.split;

import com.google.common.primitives.Ints;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import kith.table.config.TextFormat;
import kith.table.csv.CsvDialect;
import kith.table.csv.Delimited;

/**
 * What a stretch of a text file does to a parser, for each state that the parser may enter it in.
 * Nothing in the stretch tells whether it starts inside quotes, but scans of all stretches can be
 * made in parallel and then chained from the start of the file, where the state is known.
 */
public final class QuoteScan implements Serializable {
  static final int CELL_START = 0;

  private static final long serialVersionUID = 1;
  private static final int PLAIN = 1;
  private static final int QUOTED = 2;
  private static final int AFTER_QUOTE = 3;
  private static final int STATES = 4;

  private final char delimiter;
  private final char lineEnd;
  private final char quote;
  private final boolean spaced;

  // All three are indexed by the state at the start of the stretch.
  private final int[] states = {CELL_START, PLAIN, QUOTED, AFTER_QUOTE};
  private final long[] firstRowOffsets = {-1, -1, -1, -1};
  private final long[] linesBeforeFirstRow = new long[STATES];

  private long scanned;
  private long lines;

  QuoteScan(CsvDialect dialect) {
    delimiter = dialect.syntax().delimiter();
    quote = dialect.quote();
    lineEnd = dialect.lineEnd();
    spaced = dialect.syntax() instanceof Delimited delimited && delimited.spaced();
  }

  /** Scans the next bytes of the stretch. */
  void add(byte[] bytes, int length) {
    long[] words = new long[length / Long.BYTES];
    ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asLongBuffer().get(words);
    int quotes = quote == TextFormat.NONE ? 0 : count(words, bytes, length, (byte) quote);
    int[] before = states.clone();
    for (int entry = 0; entry < STATES; entry++) {
      int twin = Ints.indexOf(before, before[entry]);
      if (twin < entry && firstRowOffsets[entry] >= 0) {
        states[entry] = states[twin];
      } else if (quotes > 0 || before[entry] != QUOTED) {
        follow(entry, bytes, length, quotes > 0);
      }
    }
    scanned += length;
    lines += count(words, bytes, length, (byte) lineEnd);
  }

  private void follow(int entry, byte[] bytes, int length, boolean hasQuotes) {
    int state = states[entry];
    int i = 0;
    for (; i < length && firstRowOffsets[entry] < 0; i++) {
      state = next(state, bytes[i]);
      if (bytes[i] == lineEnd && state == CELL_START) {
        firstRowOffsets[entry] = scanned + i + 1;
        linesBeforeFirstRow[entry] = lines + count(new long[0], bytes, i + 1, (byte) lineEnd);
      }
    }
    if (!hasQuotes) {
      // Outside quotes only the last line decides the state.
      int lastLine = length - 1;
      while (lastLine > i && bytes[lastLine] != lineEnd) {
        lastLine--;
      }
      i = Math.max(i, lastLine);
    }
    for (; i < length; i++) {
      state = next(state, bytes[i]);
    }
    states[entry] = state;
  }

  private int next(int state, byte c) {
    if (state == QUOTED) {
      return c == quote ? AFTER_QUOTE : QUOTED;
    }
    if (c == delimiter || c == '\n' || c == '\r') {
      return CELL_START;
    }
    if (c == quote) {
      return state == PLAIN ? PLAIN : QUOTED;
    }
    return spaced && state == CELL_START && c >= 0 && c <= ' ' ? CELL_START : PLAIN;
  }

  /** Counts eight bytes at a time in {@code words}, which hold the first of the same bytes. */
  private static int count(long[] words, byte[] bytes, int length, byte wanted) {
    long ones = 0x0101010101010101L;
    long low = 0x7F * ones;
    long pattern = wanted * ones;
    int count = 0;
    for (long word : words) {
      long differing = word ^ pattern;
      long equal = ~(((differing & low) + low) | differing | low);
      count += (int) (((equal >>> 7) * ones) >>> 56);
    }
    for (int i = words.length * Long.BYTES; i < length; i++) {
      count += bytes[i] == wanted ? 1 : 0;
    }
    return count;
  }

  int stateAfter(int entry) {
    return states[entry];
  }

  /** Where the first row that follows a line end starts, within the stretch; -1 if none does. */
  long firstRowOffset(int entry) {
    return firstRowOffsets[entry];
  }

  long linesBeforeFirstRow(int entry) {
    return linesBeforeFirstRow[entry];
  }

  long lines() {
    return lines;
  }
}
