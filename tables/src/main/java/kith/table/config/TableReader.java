package kith.table.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import kith.core.config.Section;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads one entry of a config's {@code tables}. */
public final class TableReader {
  private TableReader() {}

  /** Relative paths start in {@code folder}. */
  public static Table read(Section tables, String name, Path folder) {
    Section table = tables.sectionOrShorthand(name, "path");
    table.allow(
        "path",
        "delimiter",
        "quote",
        "escape",
        "comment",
        "encoding",
        "columns",
        "date_order",
        "time_zone",
        "missing",
        "allow_bad_rows");
    String order = table.choice("date_order", List.of("dmy", "mdy"), "");
    return new Table(
        name,
        table.path("path", folder),
        textFormat(table),
        order.isEmpty() ? null : Table.DateOrder.valueOf(Ascii.toUpperCase(order)),
        timeZone(table),
        table.texts("missing", Table.MISSING_WORDS),
        (int) table.number("allow_bad_rows", 0, 0, 100_000));
  }

  private static TextFormat textFormat(Section table) {
    Character delimiter = character(table, "delimiter");
    Character quote = character(table, "quote");
    Character escape = character(table, "escape");
    Character comment = character(table, "comment");
    if (delimiter != null
        && (delimiter == TextFormat.NONE
            || delimiter == '"'
            || delimiter.equals(quote)
            || delimiter.equals(escape))) {
      throw table.fault("delimiter", "must be one character, other than the quote and the escape");
    }
    return new TextFormat(
        encoding(table),
        delimiter,
        table.texts("columns", ImmutableList.of()),
        quote,
        // Spark's escape='"' means a doubled quote, which needs no escape here.
        escape != null && escape.equals(Objects.requireNonNullElse(quote, '"'))
            ? Character.valueOf(TextFormat.NONE)
            : escape,
        comment == null ? null : comment.toString(),
        TextFormat.Flavour.PLAIN);
  }

  /** Takes the spellings of Hive's and Sqoop's own options too: a tab as \t, and octal codes. */
  private static @Nullable Character character(Section table, String key) {
    String text = table.optionalText(key);
    if (text == null) {
      return null;
    }
    if (text.equalsIgnoreCase("none")) {
      return TextFormat.NONE;
    }
    String plain =
        StringEscapeUtils.unescapeJava(
            text.matches("\\\\(t|\\\\|[0-7]{3}|u\\p{XDigit}{4})")
                ? text
                : text.replace("\\", "\\\\"));
    if (plain.length() != 1 || "\r\n".contains(plain)) {
      throw table.fault(
          key,
          "must be one character other than a line break"
              + (key.equals("delimiter") ? "" : ", or none"));
    }
    return plain.charAt(0);
  }

  private static String encoding(Section table) {
    try {
      return Charset.forName(table.text("encoding", UTF_8.name())).name();
    } catch (IllegalArgumentException e) {
      throw table.fault(
          "encoding", "is not an encoding that Java knows, such as windows-1252 or UTF-16");
    }
  }

  private static ZoneId timeZone(Section table) {
    String name = table.optionalText("time_zone");
    try {
      return name == null ? ZoneId.systemDefault() : ZoneId.of(name);
    } catch (DateTimeException e) {
      throw table.fault("time_zone", "is not a time zone such as Europe/Rome, UTC or +01:00");
    }
  }
}
