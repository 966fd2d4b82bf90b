package kith.link;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.job.Bytes;
import kith.core.job.Shuffle;
import kith.core.job.TextIndex;
import kith.core.job.Unpacker;
import kith.link.table.Column;
import kith.link.table.Numbers;

/**
 * Refuses ids that differ only as {@code 2} and {@code 2.0}. A program such as pandas writes the
 * second when a column has gaps, and one customer would silently become two or none.
 *
 * <p>Mappers announce each such id to the bucket of its whole number, under a tag that comes before
 * all others. The reducer then checks every id that it meets.
 */
final class DecimalIds {
  /** For customer ids, in both jobs that read tables. */
  static final int TAG = 0;

  private final TextIndex wholeNumbers = new TextIndex();
  private final List<String> origins = new ArrayList<>();

  /** A row's customer id. */
  static Bytes read(Shuffle out, Column column) throws IOException {
    announce(out, column, column.identifier(), 0, TAG);
    return column.text();
  }

  /** {@code id} is the column's text behind {@code prefix} bytes that say whose it is. */
  static void announce(Shuffle out, Column column, Bytes id, int prefix, int tag)
      throws IOException {
    int whole = Numbers.lengthAsWhole(column.text());
    if (whole < column.text().length()) {
      out.by(new Bytes().view(id.array(), id.offset(), prefix + whole), tag)
          .putText(Bytes.of(column.place()));
    }
  }

  /** Passes customer ids on from the first job to the one that joins by them. */
  static void forward(Unpacker in, Shuffle out) throws IOException {
    Bytes text = new Bytes();
    while (in.hasNext()) {
      out.by(in.getText(text), TAG).putText(in.getText(text));
    }
  }

  /** Starts a bucket. */
  void read(Unpacker in) throws IOException {
    wholeNumbers.clear();
    origins.clear();
    Bytes text = new Bytes();
    while (in.hasNext()) {
      int index = wholeNumbers.add(in.getText(text));
      in.getText(text);
      if (index == origins.size()) {
        origins.add(text.toString());
      }
    }
  }

  /** Returns the id, unless it also stands somewhere as a decimal. */
  Bytes checked(Bytes id, int prefix) {
    int index = origins.isEmpty() ? TextIndex.ABSENT : wholeNumbers.find(id);
    if (index != TextIndex.ABSENT) {
      String whole =
          Masking.scrub(
              new Bytes().view(id.array(), id.offset() + prefix, id.length() - prefix).toString());
      throw new InputException(
          origins.get(index)
              + " has the id '"
              + whole
              + ".0', which is also written '"
              + whole
              + "'; export ids as whole numbers or as text, so that each has one spelling");
    }
    return id;
  }
}
