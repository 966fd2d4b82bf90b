package kith.profile.export;

import java.io.IOException;
import java.util.List;
import kith.core.storage.CsvOutput;
import kith.profile.query.HeldKey;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * One CSV file with a row for each edge. A key is a target with a name such as "card ***1234 #7".
 */
record EdgeListSink(CsvOutput csv) implements GraphSink {
  @Override
  public void begin() throws IOException {
    csv.row("source", "target", "weight", "links");
  }

  @Override
  public void customer(Node customer, @Nullable String[] cells) {}

  @Override
  public void key(long number, String link, HeldKey key) {}

  @Override
  public void holding(Node customer, long number, String link, HeldKey key) throws IOException {
    csv.text(customer.id())
        .text(link + " " + key.label() + " #" + number)
        .number(key.probability())
        .text(link)
        .endRow();
  }

  @Override
  public void edge(Node source, Node target, double weight, List<String> links) throws IOException {
    csv.text(source.id())
        .text(target.id())
        .number(weight)
        .text(links.size() == 1 ? links.get(0) : String.join("|", links))
        .endRow();
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }
}
