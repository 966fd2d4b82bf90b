package kith.profile.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.xml.XmlEscapers;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import kith.profile.query.HeldKey;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;

/** GraphML, as Gephi and NetworkX read it. */
final class GraphMlSink implements GraphSink {
  /** Control characters, which XML cannot hold even as references. */
  private static final CharMatcher NOT_XML =
      CharMatcher.inRange('\0', '\u001F').or(CharMatcher.anyOf("\uFFFE\uFFFF"));

  private final Writer out;
  private final List<Columns.Column> columns;

  GraphMlSink(Files files, List<Columns.Column> columns) throws IOException {
    this.columns = columns;
    out = new BufferedWriter(new OutputStreamWriter(files.create(ONLY_FILE), UTF_8));
  }

  @Override
  public void begin() throws IOException {
    out.write(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    for (String name : List.of("label", "kind", "link")) {
      declare("node", name, name, "string");
    }
    declare("node", "holders", "holders", "int");
    for (int i = 0; i < columns.size(); i++) {
      declare("node", idOf(i), columns.get(i).name(), columns.get(i).type());
    }
    declare("edge", "weight", "weight", "double");
    declare("edge", "links", "links", "string");
    out.write("<graph edgedefault=\"undirected\">\n");
  }

  /** A user's name for a column need not be fit for an id. */
  private String idOf(int column) {
    String name = columns.get(column).name();
    return CharMatcher.inRange('a', 'z').or(CharMatcher.is('_')).matchesAllOf(name)
        ? name
        : "column" + column;
  }

  private static String escape(Object text) {
    return XmlEscapers.xmlAttributeEscaper().escape(NOT_XML.replaceFrom(text.toString(), ' '));
  }

  private void declare(String owner, String id, String name, String type) throws IOException {
    out.write(
        "<key id=\""
            + id
            + "\" for=\""
            + owner
            + "\" attr.name=\""
            + escape(name)
            + "\" attr.type=\""
            + type
            + "\"/>\n");
  }

  private static String data(String key, Object value) {
    return "<data key=\"" + key + "\">" + escape(value) + "</data>";
  }

  @Override
  public void customer(Node customer, @Nullable String[] cells) throws IOException {
    out.write(
        "<node id=\"n"
            + customer.number()
            + "\">"
            + data("label", customer.id())
            + data("kind", "customer"));
    for (int i = 0; i < cells.length; i++) {
      String cell = Strings.nullToEmpty(cells[i]);
      out.write(cell.isEmpty() ? "" : data(idOf(i), cell));
    }
    out.write("</node>\n");
  }

  @Override
  public void key(long number, String link, HeldKey key) throws IOException {
    out.write(
        "<node id=\"k"
            + number
            + "\">"
            + data("label", link + " " + key.label())
            + data("kind", "key")
            + data("link", link)
            + data("holders", key.holders())
            + "</node>\n");
  }

  @Override
  public void holding(Node customer, long number, String link, HeldKey key) throws IOException {
    edge(customer, "k" + number, key.probability(), link);
  }

  @Override
  public void edge(Node source, Node target, double weight, List<String> links) throws IOException {
    edge(source, "n" + target.number(), weight, String.join("|", links));
  }

  private void edge(Node source, String target, double weight, String links) throws IOException {
    out.write(
        "<edge source=\"n"
            + source.number()
            + "\" target=\""
            + target
            + "\">"
            + data("weight", weight)
            + data("links", links)
            + "</edge>\n");
  }

  @Override
  public void end() throws IOException {
    out.write("</graph>\n</graphml>\n");
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
