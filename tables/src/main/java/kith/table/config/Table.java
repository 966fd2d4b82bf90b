package kith.table.config;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Where a table is and how it is written.
 *
 * @param path a qualified file, folder or glob
 * @param dateOrder how to read 01/02/2016; null to find it from the dates themselves
 * @param timeZone where an instant takes its day
 * @param missingWords cells that stand for no value, in any letter case
 * @param allowedBadRows how many malformed rows may be set aside before the run stops
 */
public record Table(
    String name,
    String path,
    TextFormat text,
    @Nullable DateOrder dateOrder,
    ZoneId timeZone,
    ImmutableList<String> missingWords,
    int allowedBadRows)
    implements Serializable {
  /** What databases, spreadsheets, R, pandas and people write for no value. */
  public static final ImmutableList<String> MISSING_WORDS =
      ImmutableList.of(
          "null",
          "(null)",
          "\\N",
          "n/a",
          "#N/A",
          "NA",
          "<NA>",
          "NaN",
          "None",
          "unknown",
          "undefined",
          "-",
          "?");

  public enum DateOrder {
    DMY,
    MDY
  }

  /** A table with every setting at its default. */
  public static Table at(String name, String path) {
    return new Table(
        name, path, TextFormat.DEFAULT, null, ZoneId.systemDefault(), MISSING_WORDS, 0);
  }

  public Table with(TextFormat other) {
    return new Table(name, path, other, dateOrder, timeZone, missingWords, allowedBadRows);
  }

  /** The full name of one of its settings, for messages. */
  public String setting(String key) {
    return "tables." + name + "." + key;
  }
}
