package kith.profile.export;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import kith.core.collect.Bytes;
import kith.core.storage.CsvOutput;
import kith.profile.query.HeldKey;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * A folder for {@code neo4j-admin database import}: two files of nodes and two of relationships.
 * Their cells are for a program, and get no guard against spreadsheet formulas.
 */
final class Neo4jSink implements GraphSink {
  static final ImmutableList<String> FILES =
      ImmutableList.of("customers.csv", "keys.csv", "holds.csv", "links.csv");

  /** These would end a property's name in a header. */
  private static final CharMatcher SYNTAX = CharMatcher.anyOf(":(){}[]");

  private final List<Columns.Column> columns;
  private final Closer open = Closer.create();
  private final CsvOutput customers;
  private final CsvOutput keys;
  private final CsvOutput holdings;
  private final CsvOutput edges;

  Neo4jSink(Files files, List<Columns.Column> columns) throws IOException {
    this.columns = columns;
    customers = open.register(new CsvOutput(files.create(FILES.get(0))));
    keys = open.register(new CsvOutput(files.create(FILES.get(1))));
    holdings = open.register(new CsvOutput(files.create(FILES.get(2))));
    edges = open.register(new CsvOutput(files.create(FILES.get(3))));
  }

  @Override
  public void begin() throws IOException {
    customers.row(
        Stream.concat(
                Stream.of("id:ID(Customer)", ":LABEL"),
                columns.stream()
                    .map(column -> SYNTAX.replaceFrom(column.name(), '_') + ":" + column.type()))
            .toList());
    keys.row(":ID(Key)", ":LABEL", "link", "label", "holders:int", "probability:double");
    holdings.row(":START_ID(Customer)", ":END_ID(Key)", ":TYPE");
    edges.row(
        ":START_ID(Customer)", ":END_ID(Customer)", ":TYPE", "weight:double", "links:string[]");
  }

  @Override
  public void customer(Node customer, @Nullable String[] cells) throws IOException {
    customers.verbatim(customer.id()).text("Customer");
    for (String cell : cells) {
      customers.verbatim(Bytes.of(Strings.nullToEmpty(cell)));
    }
    customers.endRow();
  }

  @Override
  public void key(long number, String link, HeldKey key) throws IOException {
    keys.number(number)
        .text("Key")
        .verbatim(Bytes.of(link))
        .verbatim(Bytes.of(key.label()))
        .number(key.holders())
        .number(key.probability())
        .endRow();
  }

  @Override
  public void holding(Node customer, long number, String link, HeldKey key) throws IOException {
    holdings.verbatim(customer.id()).number(number).text("HOLDS").endRow();
  }

  @Override
  public void edge(Node source, Node target, double weight, List<String> links) throws IOException {
    edges
        .verbatim(source.id())
        .verbatim(target.id())
        .text("LINKED")
        .number(weight)
        .verbatim(Bytes.of(String.join(";", links)))
        .endRow();
  }

  @Override
  public void close() throws IOException {
    open.close();
  }
}
