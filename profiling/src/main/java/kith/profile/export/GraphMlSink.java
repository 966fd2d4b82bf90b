package kith.profile.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.xml.XmlEscapers;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.BitSet;
import java.util.List;
import kith.mapreduce.task.Task;
import kith.profile.query.HeldKey;
import org.jspecify.annotations.Nullable;

/** GraphML, as Gephi and NetworkX read it. */
final class GraphMlSink implements GraphSink {
  /** Control characters, which XML cannot hold even as references. */
  private static final CharMatcher NOT_XML =
      CharMatcher.inRange('\0', '\u001F').or(CharMatcher.anyOf("\uFFFE\uFFFF"));

  private final Writer out;
  private final ExportedCustomers customers;

  GraphMlSink(Task task, ExportedCustomers customers) throws IOException {
    this.customers = customers;
    out = new BufferedWriter(new OutputStreamWriter(task.create(ExportJob.RESULT), UTF_8));
    out.write(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    for (String name : List.of("label", "kind", "link")) {
      declare("node", name, name, "string");
    }
    declare("node", "holders", "holders", "int");
    for (int i = 0; i < customers.columns.size(); i++) {
      declare("node", idOf(i), customers.columns.get(i).name(), customers.columns.get(i).type());
    }
    declare("edge", "weight", "weight", "double");
    declare("edge", "links", "links", "string");
    out.write("<graph edgedefault=\"undirected\">\n");
  }

  /** A user's name for a column need not be fit for an id. */
  private String idOf(int column) {
    String name = customers.columns.get(column).name();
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

  private static String data(String key, @Nullable Object value) {
    return value == null ? "" : "<data key=\"" + key + "\">" + escape(value) + "</data>";
  }

  @Override
  public void customer(int customer) throws IOException {
    out.write(
        "<node id=\"n"
            + customer
            + "\">"
            + data("label", customers.id(customer))
            + data("kind", "customer"));
    for (int i = 0; i < customers.columns.size(); i++) {
      Object value = customers.columns.get(i).value().apply(customer);
      out.write(value == null ? "" : data(idOf(i), value));
    }
    out.write("</node>\n");
  }

  @Override
  public void key(int number, HeldKey key) throws IOException {
    String link = customers.link(key.link());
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
  public void holding(int customer, int number, HeldKey key) throws IOException {
    edge(customer, "k" + number, key.probability(), customers.link(key.link()));
  }

  @Override
  public void edge(int source, int target, double weight, BitSet links) throws IOException {
    edge(source, "n" + target, weight, customers.links(links, "|"));
  }

  private void edge(int source, String target, double weight, String links) throws IOException {
    out.write(
        "<edge source=\"n"
            + source
            + "\" target=\""
            + target
            + "\">"
            + data("weight", weight)
            + data("links", links)
            + "</edge>\n");
  }

  @Override
  public void close() throws IOException {
    try (out) {
      out.write("</graph>\n</graphml>\n");
    }
  }
}
