package kith.table.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a text table before it is opened. Whatever is null is found from each file.
 *
 * @param columns the names of the columns of a table without a header, else empty
 * @param quote encloses cells; may be {@link #NONE}
 * @param escape takes the meaning off the character behind it; may be {@link #NONE}
 * @param commentMarks each of these characters starts a comment line
 */
public record TextFormat(
    String encoding,
    @Nullable Character delimiter,
    ImmutableList<String> columns,
    @Nullable Character quote,
    @Nullable Character escape,
    @Nullable String commentMarks,
    Flavour flavour)
    implements Serializable {
  /** Stands for no character. Unicode reserves it for such use, so no table holds it. */
  public static final char NONE = '\uFFFF';

  public static final TextFormat DEFAULT = encoded(UTF_8.name());

  /** Edge lists that are more than rows of cells. */
  public enum Flavour {
    PLAIN,
    /** The first line that is no comment gives the matrix's size. */
    MATRIX_MARKET,
    /** The last column is an entry of a Python dictionary that ends the line. */
    NETWORKX
  }

  public static TextFormat encoded(String encoding) {
    return new TextFormat(encoding, null, ImmutableList.of(), null, null, null, Flavour.PLAIN);
  }

  /** The same for a file that has these columns and no header. */
  public TextFormat headerless(@Nullable Character between, List<String> names, Flavour kind) {
    return new TextFormat(
        encoding, between, ImmutableList.copyOf(names), quote, escape, commentMarks, kind);
  }

  public TextFormat withComments(@Nullable String marks) {
    return new TextFormat(encoding, delimiter, columns, quote, escape, marks, flavour);
  }
}
