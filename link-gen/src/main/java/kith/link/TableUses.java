package kith.link;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import kith.core.config.Config;
import kith.core.config.Customers;
import kith.core.config.Link;
import kith.core.config.Table;
import kith.link.table.RowMapper;
import kith.link.table.Tables;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Which columns a config needs, and which job maps which table. */
final class TableUses {
  private final Config config;

  TableUses(Config config) {
    this.config = config;
  }

  ImmutableSetMultimap<Table, String> columns() {
    ImmutableSetMultimap.Builder<Table, String> columns = ImmutableSetMultimap.builder();
    Customers customers = config.customers();
    if (customers != null) {
      columns.putAll(
          customers.table(), present(customers.id(), customers.person(), customers.registered()));
    }
    for (Link link : config.links()) {
      if (link instanceof Link.Pairs pairs) {
        columns.putAll(pairs.table(), present(pairs.source(), pairs.target(), pairs.weight()));
      } else if (link instanceof Link.SharedKey shared) {
        Link.KeyColumn keys = shared.keys();
        columns.put(keys.table(), keys.customer());
        if (keys.via() == null) {
          columns.put(keys.table(), keys.key());
        } else {
          columns
              .put(keys.table(), keys.via().column())
              .putAll(keys.via().table(), keys.via().column(), keys.key());
        }
      }
    }
    return columns.build();
  }

  private static List<String> present(@Nullable String... names) {
    return Arrays.stream(names).filter(Objects::nonNull).toList();
  }

  List<Path> ignoreLists() {
    List<Path> lists = new ArrayList<>();
    for (Link link : config.links()) {
      if (link instanceof Link.SharedKey shared && shared.keys().ignore() != null) {
        lists.add(new Path(shared.keys().ignore()));
      }
    }
    return lists;
  }

  /** The mappers of {@link PersonsJob} and of {@link HoldersJob}. */
  record Mappers(ListMultimap<Table, RowMapper> persons, ListMultimap<Table, RowMapper> holders) {}

  Mappers mappers(Tables tables) throws IOException {
    Mappers mappers = new Mappers(LinkedListMultimap.create(), LinkedListMultimap.create());
    Customers customers = config.customers();
    if (customers != null) {
      boolean dated = config.selection().hasPeriod();
      Table.DateOrder order =
          dated
              ? tables.dateOrder(customers.table(), requireNonNull(customers.registered()))
              : null;
      (customers.person() == null ? mappers.holders : mappers.persons)
          .put(customers.table(), new RecordMapper(customers, dated, order));
    }
    for (int number = 0; number < config.links().size(); number++) {
      Link link = config.links().get(number);
      if (link instanceof Link.Pairs pairs) {
        mappers.holders.put(pairs.table(), new PairMapper(number, pairs));
        nameCustomers(mappers, pairs.table(), pairs.source(), pairs.target());
      } else if (link instanceof Link.SharedKey shared) {
        Link.KeyColumn keys = shared.keys();
        (keys.via() == null ? mappers.holders : mappers.persons)
            .put(keys.table(), new KeyMapper(number, shared));
        if (keys.via() != null) {
          mappers.persons.put(keys.via().table(), new ViaMapper(number, shared));
        }
        nameCustomers(mappers, keys.table(), keys.customer());
      }
    }
    return mappers;
  }

  private void nameCustomers(Mappers mappers, Table table, String... columns) {
    for (String column : columns) {
      RowMapper mapper = new NamedCustomerMapper(column);
      if (config.customers() == null && !mappers.holders.containsEntry(table, mapper)) {
        mappers.holders.put(table, mapper);
      }
    }
  }
}
