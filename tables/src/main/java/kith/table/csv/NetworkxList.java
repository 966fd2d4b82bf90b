package kith.table.csv;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The lines of NetworkX's {@code write_edgelist}, such as {@code a b {'weight': 0.5}}, as three
 * cells: both ends and one entry of the dictionary. As in NetworkX, an edge without it weighs 1.
 */
public record NetworkxList(char delimiter, String entry) implements TextSyntax {
  /** A key and its value, which NumPy 2 wraps as in np.float64(0.5). */
  private static final Pattern ENTRY = Pattern.compile("'([^']*)': (?:np\\.\\w+\\()?([^,)}]*)");

  /** The entries of a line's dictionary. */
  public static Map<String, String> entries(String line) {
    Map<String, String> entries = new LinkedHashMap<>();
    ENTRY
        .matcher(line)
        .results()
        .forEach(found -> entries.putIfAbsent(found.group(1), found.group(2)));
    return entries;
  }

  @Override
  public boolean parse(Reader text, CsvCells cells) throws IOException {
    return TextSyntax.parseLines(text, cells, this::cut);
  }

  private List<String> cut(String line) {
    int dictionary = line.indexOf(delimiter + "{");
    if (dictionary < 0 || !line.stripTrailing().endsWith("}")) {
      return Lists.newArrayList(line);
    }
    List<String> cells =
        Lists.newArrayList(Splitter.on(delimiter).split(line.substring(0, dictionary)));
    cells.add(entries(line.substring(dictionary)).getOrDefault(entry, "1"));
    return cells;
  }
}
