package kith.link;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import kith.core.config.Link;
import kith.core.config.Table;
import kith.core.job.Bytes;
import kith.core.job.TextIndex;
import kith.link.model.KeyForm;
import kith.link.model.Placeholders;
import kith.link.table.Column;
import kith.link.table.Dates;
import kith.link.table.Row;
import kith.link.table.Tables;
import kith.link.table.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Turns a link's key cell into the key that is compared, or says why there is none. */
public final class KeyReader {
  private final int link;
  private final Link.KeyColumn keys;
  private final KeyForm form;
  private final Column column;
  private final @Nullable Column weights;
  private final Dates dates;
  private final Folding folding = new Folding();
  private final TextIndex ignored = new TextIndex();
  private Bytes key = new Bytes();
  private double weight = 1;

  /** All that a task needs to read one link's keys. */
  public record Spec(int link, Link.KeyColumn keys, Table.@Nullable DateOrder dateOrder)
      implements Serializable {
    public static Spec of(int link, Link.KeyColumn keys, Tables tables) throws IOException {
      return new Spec(
          link,
          keys,
          keys.type() == Link.KeyType.BIRTH_DATE
              ? tables.dateOrder(keys.keyTable(), keys.key())
              : null);
    }
  }

  public KeyReader(Configuration conf, Spec spec, Row row) throws IOException {
    link = spec.link();
    keys = spec.keys();
    form = KeyForm.of(keys);
    column = row.column(keys.key());
    weights = keys.weight() == null ? null : row.column(keys.weight());
    dates = new Dates(spec.dateOrder());
    for (String value :
        keys.ignore() == null
            ? List.<String>of()
            : TextFiles.lines(conf, new Path(keys.ignore()))) {
      ignored.add(
          folding.fold(
              link,
              Bytes.of(Objects.requireNonNullElse(form.normalise(value), value)),
              keys.caseSensitive()));
    }
  }

  /** Reads the current row. Returns null if it has a {@link #key}. */
  public @Nullable LeftOut read() {
    if (column.isMissing()) {
      return LeftOut.NO_KEY;
    }
    Bytes text = column.identifier();
    if (keys.type() != Link.KeyType.EXACT) {
      String normal =
          keys.type() == Link.KeyType.BIRTH_DATE ? birthDate() : form.normalise(column.toString());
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

  private @Nullable String birthDate() {
    if (CharMatcher.anyOf("0-/.: ").matchesAllOf(column.toString())) {
      return null;
    }
    int day = dates.epochDay(column);
    return Placeholders.isDay(day) ? null : LocalDate.ofEpochDay(day).toString();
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
