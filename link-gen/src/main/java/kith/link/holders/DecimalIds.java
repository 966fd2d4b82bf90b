package kith.link.holders;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.table.value.Column;
import kith.table.value.Numbers;

/**
 * Refuses ids that differ only as {@code 2} and {@code 2.0}. A program such as pandas writes the
 * second when a column has gaps, and one customer would silently become two or none.
 *
 * <p>Mappers announce each such id to the bucket of its whole number, under a tag that comes before
 * those of the ids themselves. The reducer then checks every id that it meets.
 */
public final class DecimalIds {
  private final TextIndex wholeNumbers = new TextIndex();
  private final List<String> origins = new ArrayList<>();

  /** An id without its ".0", and the column that has it with one. */
  private static final class Announcement extends WireRecord {
    final Bytes wholeNumber = new Bytes();
    final Bytes origin = new Bytes();

    Announcement(Buckets buckets, Enum<?> tag) {
      super(buckets.records(tag));
    }

    static void send(Shuffle out, Enum<?> tag, Bytes wholeNumber, Bytes origin) throws IOException {
      out.by(wholeNumber, tag).putText(origin);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(wholeNumber);
      in.getText(origin);
    }
  }

  /** A row's customer id, for a mapper of {@link HoldersJob}. */
  public static Bytes idOf(Shuffle out, Column column) throws IOException {
    return idOf(out, HoldersInput.Tag.DECIMAL_ID, column);
  }

  public static Bytes idOf(Shuffle out, Enum<?> tag, Column column) throws IOException {
    announce(out, tag, column, column.identifier());
    return column.text();
  }

  /** {@code id} is the column's text, which may follow a byte that says whose it is. */
  public static void announce(Shuffle out, Enum<?> tag, Column column, Bytes id)
      throws IOException {
    int fraction = column.text().length() - Numbers.lengthAsWhole(column.text());
    if (fraction > 0) {
      Announcement.send(
          out,
          tag,
          new Bytes().view(id.array(), id.offset(), id.length() - fraction),
          Bytes.of(column.place()));
    }
  }

  /** Passes the announcements of an earlier job on to {@link HoldersJob}. */
  public static void forward(Buckets buckets, Enum<?> tag, Shuffle out) throws IOException {
    for (Announcement id = new Announcement(buckets, tag); id.next(); ) {
      Announcement.send(out, HoldersInput.Tag.DECIMAL_ID, id.wholeNumber, id.origin);
    }
  }

  public void startBucket(Buckets buckets, Enum<?> tag) {
    wholeNumbers.clear();
    origins.clear();
    for (Announcement id = new Announcement(buckets, tag); id.next(); ) {
      if (wholeNumbers.add(id.wholeNumber) == origins.size()) {
        origins.add(id.origin.toString());
      }
    }
  }

  /**
   * Returns the id, which follows {@code prefix} bytes, unless it also stands somewhere as a
   * decimal.
   */
  public Bytes checked(Bytes id, int prefix) {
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
