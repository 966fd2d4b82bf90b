package kith.profile.export;

import java.io.IOException;
import java.util.BitSet;
import kith.core.storage.CsvOutput;
import kith.mapreduce.task.Task;
import kith.profile.query.HeldKey;

/**
 * One CSV file with a row for each edge. A key is a target with a name such as "card ***1234 #7".
 */
record EdgeListSink(CsvOutput csv, ExportedCustomers customers) implements GraphSink {
  static EdgeListSink create(Task task, ExportedCustomers customers) throws IOException {
    CsvOutput csv = task.csv(ExportJob.RESULT);
    csv.row("source", "target", "weight", "links");
    return new EdgeListSink(csv, customers);
  }

  @Override
  public void customer(int customer) {}

  @Override
  public void key(int number, HeldKey key) {}

  @Override
  public void holding(int customer, int number, HeldKey key) throws IOException {
    String link = customers.link(key.link());
    csv.text(customers.id(customer))
        .text(link + " " + key.label() + " #" + number)
        .number(key.probability())
        .text(link)
        .endRow();
  }

  @Override
  public void edge(int source, int target, double weight, BitSet links) throws IOException {
    csv.text(customers.id(source))
        .text(customers.id(target))
        .number(weight)
        .text(customers.links(links, "|"))
        .endRow();
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }
}
