package kith.link.match.compare;

/** Measures of how alike two texts are spelt. */
final class Spelling {
  private Spelling() {}

  /**
   * Whether {@code edits} typing errors or fewer turn one text into the other. An error adds, drops
   * or replaces a character, or swaps two neighbours: the optimal string alignment distance. It
   * costs 4^edits passes, which for two errors is far less than the usual table.
   */
  static boolean within(String a, String b, int edits) {
    return within(a, 0, b, 0, edits);
  }

  private static boolean within(String a, int i, String b, int j, int edits) {
    if (Math.abs(a.length() - i - (b.length() - j)) > edits) {
      return false;
    }
    while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
      i++;
      j++;
    }
    if (i == a.length() || j == b.length()) {
      return true;
    }
    return edits > 0
        && (within(a, i + 1, b, j + 1, edits - 1)
            || within(a, i + 1, b, j, edits - 1)
            || within(a, i, b, j + 1, edits - 1)
            || (i + 1 < a.length()
                && j + 1 < b.length()
                && a.charAt(i) == b.charAt(j + 1)
                && a.charAt(i + 1) == b.charAt(j)
                && within(a, i + 2, b, j + 2, edits - 1)));
  }

  /**
   * The length of the longest common subsequence, over the mean length of the texts. Only their
   * first 64 characters count, which lets one word of bits hold a row of the table (Hyyrö, 2004).
   */
  static double similarity(String a, String b) {
    int lengthA = Math.min(Long.SIZE, a.length());
    int lengthB = Math.min(Long.SIZE, b.length());
    long row = -1;
    for (int j = 0; j < lengthB; j++) {
      long places = 0;
      char letter = b.charAt(j);
      for (int i = a.indexOf(letter); i >= 0 && i < lengthA; i = a.indexOf(letter, i + 1)) {
        places |= 1L << i;
      }
      long matched = row & places;
      row = (row + matched) | (row - matched);
    }
    return 2.0 * Long.bitCount(~row) / (lengthA + lengthB);
  }
}
