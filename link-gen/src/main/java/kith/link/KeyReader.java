package kith.link;

import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import kith.core.InputException;
import kith.core.config.Link;
import kith.core.job.Bytes;
import kith.core.job.Tally;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.storage.Locations;
import kith.link.model.KeyForm;
import kith.link.model.Placeholders;
import kith.link.table.Column;
import kith.link.table.DateStyle;
import kith.link.table.Dates;
import kith.link.table.Numbers;
import kith.link.table.Row;
import kith.link.table.Tables;
import kith.link.table.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Turns a link's key cell into the key that is compared, or says why there is none. */
public final class KeyReader {
  private static final String PRESENT = "keys-present/";
  private static final String ROUNDED = "keys-rounded/";

  private final int link;
  private final Link.KeyColumn keys;
  private final KeyForm form;
  private final Column column;
  private final @Nullable Column weights;
  private final @Nullable Dates dates;
  private final int lastBirthDay;
  private final Folding folding = new Folding();
  private final TextIndex ignored = new TextIndex();
  private Bytes key = new Bytes();
  private double weight = 1;
  private long present;
  private long rounded;

  /** All that a task needs to read one link's keys. */
  public record Spec(int link, Link.KeyColumn keys, @Nullable DateStyle dateStyle)
      implements Serializable {
    public static Spec of(int link, Link.KeyColumn keys, Tables tables) throws IOException {
      return new Spec(
          link,
          keys,
          keys.type() == Link.KeyType.BIRTH_DATE
              ? tables.dateStyle(keys.keyTable(), keys.key()).ofBirths()
              : null);
    }
  }

  public KeyReader(Configuration conf, Spec spec, Row row) throws IOException {
    link = spec.link();
    keys = spec.keys();
    form = KeyForm.of(keys);
    column = row.column(keys.key());
    weights = keys.weight() == null ? null : row.column(keys.weight());
    dates = spec.dateStyle() == null ? null : new Dates(spec.dateStyle());
    lastBirthDay = spec.dateStyle() == null ? 0 : (int) spec.dateStyle().latest().toEpochDay();
    for (String value :
        keys.ignore() == null
            ? List.<String>of()
            : TextFiles.lines(conf, new Path(keys.ignore()))) {
      Bytes text =
          Bytes.of(Objects.requireNonNullElse(form.normalise(Folding.visible(value)), value));
      ignored.add(
          folding.fold(
              link, text.view(text.array(), 0, Numbers.lengthAsWhole(text)), keys.caseSensitive()));
    }
  }

  /** Reads the current row. Returns null if it has a {@link #key}. An ignored row has one too. */
  public @Nullable LeftOut read() {
    if (dates != null ? column.lacksDate() : column.lacksKey()) {
      return LeftOut.NO_KEY;
    }
    present++;
    if (column.isRounded()) {
      rounded++;
      return LeftOut.ROUNDED_KEY;
    }
    Bytes text = column.key();
    if (keys.type() != Link.KeyType.EXACT) {
      String normal =
          dates != null ? birthDate(dates) : form.normalise(Folding.visible(column.toString()));
      if (normal == null) {
        return keys.type() == Link.KeyType.DOMAIN ? LeftOut.NO_WORKPLACE : LeftOut.UNUSABLE_KEY;
      }
      text = Bytes.of(normal);
    }
    key = folding.fold(link, text, keys.caseSensitive());
    if (ignored.size() > 0 && ignored.find(key) != TextIndex.ABSENT) {
      return LeftOut.IGNORED_KEY;
    }
    if (weights != null) {
      weight = weights.lacksNumber() ? 0 : weights.number(0, 1);
    }
    return weight == 0 ? LeftOut.NO_WEIGHT : null;
  }

  private @Nullable String birthDate(Dates reader) {
    int day = reader.epochDay(column);
    return day > lastBirthDay || Placeholders.isDay(day)
        ? null
        : LocalDate.ofEpochDay(day).toString();
  }

  /** Leaves the counts that {@link #requireMostUnrounded} needs. */
  public void report(Task task) {
    task.tally().add(PRESENT + link, present);
    task.tally().add(ROUNDED + link, rounded);
  }

  /** A few rounded keys link nobody. A column of them would pass for a link that found nothing. */
  public static void requireMostUnrounded(Tally tally, List<Link> links) {
    for (int link = 0; link < links.size(); link++) {
      Link.KeyColumn keys = links.get(link).keys();
      if (keys != null && 2 * tally.get(ROUNDED + link) > tally.get(PRESENT + link)) {
        throw new InputException(
            Locations.show(new Path(keys.keyTable().path()))
                + ": most of column '"
                + keys.key()
                + "' is like 4.53E+15, a number that a spreadsheet has rounded; export the column as text");
      }
    }
  }

  /** The key behind its link's number. */
  public Bytes key() {
    return key;
  }

  /** What the row's own column says the key is worth; 1 without one. */
  public double weight() {
    return weight;
  }
}
