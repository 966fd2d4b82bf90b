package kith.link.match.compare;

/** Measures of how alike two texts are spelt. */
final class Spelling {
  private Spelling() {}

  /**
   * Whether {@code edits} typing errors or fewer turn one text into the other. An error adds, drops
   * or replaces a character, or swaps two neighbours: the optimal string alignment distance. It
   * costs 4^edits passes, which for two errors is far less than the usual table.
   */
  static boolean within(Value a, Value b, int edits) {
    return a.lackedBy(b) <= edits
        && b.lackedBy(a) <= edits
        && within(a.chars, 0, b.chars, 0, edits);
  }

  private static boolean within(char[] a, int i, char[] b, int j, int edits) {
    int longer = a.length - i - (b.length - j);
    if (longer > edits || -longer > edits) {
      return false;
    }
    while (i < a.length && j < b.length && a[i] == b[j]) {
      i++;
      j++;
    }
    if (i == a.length || j == b.length) {
      return true;
    }
    return edits > 0
        && (within(a, i + 1, b, j + 1, edits - 1)
            || within(a, i + 1, b, j, edits - 1)
            || within(a, i, b, j + 1, edits - 1)
            || (i + 1 < a.length
                && j + 1 < b.length
                && a[i] == b[j + 1]
                && a[i + 1] == b[j]
                && within(a, i + 2, b, j + 2, edits - 1)));
  }

  /**
   * Whether their longest common subsequence has at least this part of their mean length. Only the
   * first 64 characters count, which lets one word of bits hold a row of the table (Hyyrö, 2004).
   */
  static boolean haveInCommon(Value a, Value b, double part) {
    int lengthA = Math.min(Long.SIZE, a.length());
    int lengthB = Math.min(Long.SIZE, b.length());
    double needed = part * (lengthA + lengthB) / 2;
    if (a.length() - a.lackedBy(b) < needed || b.length() - b.lackedBy(a) < needed) {
      return false;
    }
    char[] text = a.chars;
    long row = -1;
    for (int j = 0; j < lengthB; j++) {
      long places = 0;
      char letter = b.chars[j];
      for (int i = 0; i < lengthA; i++) {
        places |= text[i] == letter ? 1L << i : 0;
      }
      long matched = row & places;
      row = (row + matched) | (row - matched);
    }
    return Long.bitCount(~row) >= needed;
  }
}
