package kith.link.rows;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.storage.Locations;
import kith.link.counts.LeftOut;
import kith.link.model.KeyColumn;
import kith.link.model.KeyForm;
import kith.link.model.KeyText;
import kith.link.model.Link;
import kith.mapreduce.task.Counts;
import kith.mapreduce.task.Task;
import kith.table.Tables;
import kith.table.file.Row;
import kith.table.file.TextFiles;
import kith.table.value.Column;
import kith.table.value.Folding;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Turns a link's key cells into the key that is compared, or says why there is none. */
public final class KeyReader {
  private static final String PRESENT = "keys-present/";
  private static final String ROUNDED = "keys-rounded/";
  private static final String MET = "ignored-line/";

  private final int link;
  private final KeyColumn keys;
  private final KeyForm form;
  private final Column[] columns;
  private final boolean[] optional;
  private final @Nullable Column weights;

  private final Folding folding = new Folding();
  private final TextIndex ignored = new TextIndex();
  private final IntArrayList ignoredOfLine = new IntArrayList();
  private final BitSet met = new BitSet();
  private Bytes key = new Bytes();
  private double weight = 1;
  private long present;
  private long rounded;

  /** All that a task needs to read one link's keys. */
  public record Spec(int link, KeyColumn keys, KeyForm form) implements Serializable {
    public static Spec of(int number, Link link, Tables tables) throws IOException {
      return new Spec(number, requireNonNull(link.keys()), link.form(tables));
    }
  }

  public KeyReader(Configuration conf, Spec spec, Row row) throws IOException {
    link = spec.link();
    keys = spec.keys();
    form = spec.form();
    columns = keys.parts().stream().map(row::column).toArray(Column[]::new);
    optional = Booleans.toArray(Lists.transform(keys.parts(), keys.optional()::contains));
    weights = keys.weight() == null ? null : row.column(keys.weight());

    for (String value :
        keys.ignore() == null
            ? List.<String>of()
            : TextFiles.lines(conf, new Path(keys.ignore()))) {
      ignoredOfLine.add(
          ignored.add(
              folding.fold(
                  link, KeyText.listed(value, form, columns.length > 1), keys.caseSensitive())));
    }
  }

  /** Null if a part that must be there is not of the link's form. */
  private @Nullable Bytes readParts() {
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < columns.length; i++) {
      Bytes part = form.isMissing(columns[i]) ? null : form.read(columns[i]);
      if (part == null && !optional[i]) {
        return null;
      }
      parts.add(part == null ? "" : part.toString());
    }
    return KeyText.join(parts);
  }

  /** Reads the current row. Returns null if it has a {@link #key}. An ignored row has one too. */
  public @Nullable LeftOut read() {
    boolean isRounded = false;
    for (int i = 0; i < columns.length; i++) {
      if (!optional[i] && form.isMissing(columns[i])) {
        return LeftOut.NO_KEY;
      }
      isRounded |= columns[i].isRounded();
    }
    present++;
    if (isRounded) {
      rounded++;
      return LeftOut.ROUNDED_KEY;
    }
    Bytes text = columns.length == 1 ? form.read(columns[0]) : readParts();
    if (text == null) {
      return form.unusable();
    }
    key = folding.fold(link, text, keys.caseSensitive());
    int listed = ignored.size() == 0 ? TextIndex.ABSENT : ignored.find(key);
    if (listed != TextIndex.ABSENT) {
      met.set(listed);
      return LeftOut.IGNORED_KEY;
    }
    if (weights != null) {
      weight = weights.lacksNumber() ? 0 : weights.number(0, 1);
    }
    return weight == 0 ? LeftOut.NO_WEIGHT : null;
  }

  /** Leaves the counts that {@link #requireMostUnrounded} and {@link #unmetIgnores} need. */
  public void report(Task task) {
    task.counts().add(PRESENT + link, present);
    task.counts().add(ROUNDED + link, rounded);
    for (int line = 0; line < ignoredOfLine.size(); line++) {
      task.counts().add(MET + link + "/" + line, met.get(ignoredOfLine.getInt(line)) ? 1 : 0);
    }
  }

  /** The entries of a link's ignore list that no row has, as people may see them. */
  public static List<String> unmetIgnores(
      Configuration conf, Counts counts, int link, @Nullable KeyColumn keys) throws IOException {
    List<String> lines =
        keys == null || keys.ignore() == null
            ? List.of()
            : TextFiles.lines(conf, new Path(keys.ignore()));
    return IntStream.range(0, lines.size())
        .filter(line -> !lines.get(line).isEmpty() && counts.get(MET + link + "/" + line) == 0)
        .mapToObj(lines::get)
        .map(Masking::mask)
        .toList();
  }

  /** A few rounded keys link nobody. A column of them would pass for a link that found nothing. */
  public static void requireMostUnrounded(Counts counts, List<Link> links) {
    for (int link = 0; link < links.size(); link++) {
      KeyColumn keys = links.get(link).keys();
      if (keys != null && 2 * counts.get(ROUNDED + link) > counts.get(PRESENT + link)) {
        throw new InputException(
            Locations.show(new Path(keys.keyTable().path()))
                + ": most of column '"
                + String.join("' or '", keys.parts())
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
