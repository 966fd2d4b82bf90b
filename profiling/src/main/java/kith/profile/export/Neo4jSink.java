package kith.profile.export;

import com.google.common.base.CharMatcher;
import com.google.common.io.Closer;
import java.io.IOException;
import java.util.BitSet;
import java.util.Objects;
import java.util.stream.Stream;
import kith.core.collect.Bytes;
import kith.core.storage.CsvOutput;
import kith.mapreduce.task.Task;
import kith.profile.query.HeldKey;

/**
 * A folder for {@code neo4j-admin database import}: two files of nodes and two of relationships.
 * Their cells are for a program, and get no guard against spreadsheet formulas.
 */
final class Neo4jSink implements GraphSink {
  /** These would end a property's name in a header. */
  private static final CharMatcher SYNTAX = CharMatcher.anyOf(":(){}[]");

  private final ExportedCustomers known;
  private final Closer files = Closer.create();
  private final CsvOutput customers;
  private final CsvOutput keys;
  private final CsvOutput holdings;
  private final CsvOutput edges;

  Neo4jSink(Task task, ExportedCustomers known) throws IOException {
    this.known = known;
    customers =
        create(
            task,
            "customers",
            Stream.concat(
                    Stream.of("id:ID(Customer)", ":LABEL"),
                    known.columns.stream()
                        .map(
                            column -> SYNTAX.replaceFrom(column.name(), '_') + ":" + column.type()))
                .toArray(String[]::new));
    keys =
        create(
            task,
            "keys",
            ":ID(Key)",
            ":LABEL",
            "link",
            "label",
            "holders:int",
            "probability:double");
    holdings = create(task, "holds", ":START_ID(Customer)", ":END_ID(Key)", ":TYPE");
    edges =
        create(
            task,
            "links",
            ":START_ID(Customer)",
            ":END_ID(Customer)",
            ":TYPE",
            "weight:double",
            "links:string[]");
  }

  private CsvOutput create(Task task, String name, String... header) throws IOException {
    CsvOutput csv = files.register(task.csv(ExportJob.RESULT + "/" + name + ".csv"));
    csv.row(header);
    return csv;
  }

  @Override
  public void customer(int customer) throws IOException {
    customers.verbatim(known.id(customer)).text("Customer");
    known.columns.forEach(
        column ->
            customers.verbatim(Bytes.of(Objects.toString(column.value().apply(customer), ""))));
    customers.endRow();
  }

  @Override
  public void key(int number, HeldKey key) throws IOException {
    keys.number(number)
        .text("Key")
        .verbatim(Bytes.of(known.link(key.link())))
        .verbatim(Bytes.of(key.label()))
        .number(key.holders())
        .number(key.probability())
        .endRow();
  }

  @Override
  public void holding(int customer, int number, HeldKey key) throws IOException {
    holdings.verbatim(known.id(customer)).number(number).text("HOLDS").endRow();
  }

  @Override
  public void edge(int source, int target, double weight, BitSet links) throws IOException {
    edges
        .verbatim(known.id(source))
        .verbatim(known.id(target))
        .text("LINKED")
        .number(weight)
        .verbatim(Bytes.of(known.links(links, ";")))
        .endRow();
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
