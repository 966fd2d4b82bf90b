package kith.link.rows;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import kith.core.storage.Locations;
import kith.link.attributes.CustomerValue;
import kith.link.config.Config;
import kith.link.config.Customers;
import kith.link.config.Flag;
import kith.link.config.MeasureColumn;
import kith.link.config.ValueRows;
import kith.link.model.KeyColumn;
import kith.link.model.Link;
import kith.link.model.Matching;
import kith.link.model.PairColumns;
import kith.link.nearby.TownTable;
import kith.table.RowMapper;
import kith.table.Tables;
import kith.table.config.Table;
import kith.table.file.TextFiles;
import kith.table.value.DateStyle;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Which columns a config needs, and which job maps which table. */
public final class TableUses {
  private final Config config;

  public TableUses(Config config) {
    this.config = config;
  }

  public ImmutableSetMultimap<Table, String> columns() {
    ImmutableSetMultimap.Builder<Table, String> columns = ImmutableSetMultimap.builder();
    Customers customers = config.customers();
    if (customers != null) {
      columns.putAll(
          customers.table(), present(customers.id(), customers.person(), customers.registered()));
      if (customers.flag() != null) {
        customers.flag().rows().addColumns(columns, customers.flag().column());
      }
      Customers.Location location = config.location();
      if (location != null) {
        columns.putAll(
            customers.table(), present(location.latitude(), location.longitude(), location.town()));
        Customers.Towns towns = location.towns();
        if (towns != null) {
          columns.putAll(towns.table(), towns.id(), towns.population(), towns.area());
        }
      }
    }
    for (Link link : config.links()) {
      KeyColumn keys = link.keys();
      PairColumns pairs = link.pairs();
      if (pairs != null) {
        columns
            .putAll(pairs.table(), present(pairs.source(), pairs.target(), pairs.weight()))
            .putAll(pairs.table(), pairs.where().columns());
      } else if (keys != null) {
        columns
            .put(keys.table(), keys.customer())
            .putAll(keys.table(), keys.where().columns())
            .putAll(keys.keyTable(), keys.parts())
            .putAll(keys.keyTable(), present(keys.weight()));
        if (keys.via() != null) {
          columns
              .put(keys.table(), keys.via().ownColumn())
              .put(keys.via().table(), keys.via().column())
              .putAll(keys.via().table(), keys.via().where().columns());
        }
      }
    }
    config
        .measures()
        .columns()
        .forEach(measure -> measure.rows().addColumns(columns, measure.column()));
    config.matchings().forEach(matching -> columns.putAll(matching.table(), matching.columns()));
    config
        .attributes()
        .forEach(attribute ->
            columns.putAll(attribute.table(), attribute.customer(), attribute.value()));
    return columns.build();
  }

  private static List<String> present(@Nullable String... names) {
    return Arrays.stream(names).filter(Objects::nonNull).toList();
  }

  /** The ignore lists, word lists and models, once each has been found readable. */
  public List<FileStatus> listFiles(Configuration conf) throws IOException {
    List<String> files = new ArrayList<>();
    config.links().forEach(link -> files.addAll(link.listFiles()));
    config.matchings().stream().map(Matching::model).filter(Objects::nonNull).forEach(files::add);
    List<FileStatus> lists = new ArrayList<>();
    for (Path list : Lists.transform(files, Path::new)) {
      TextFiles.lines(conf, list);
      lists.add(Locations.forTasks(conf, list).getFileStatus(list));
    }
    return lists;
  }

  /** The mappers of {@link AssignmentJob}, {@link PersonsJob} and {@link HoldersJob}. */
  public record Mappers(
      ListMultimap<Table, RowMapper> assignment,
      ListMultimap<Table, RowMapper> persons,
      ListMultimap<Table, RowMapper> holders) {}

  /** Only the mappers that decide who is who. */
  public Mappers assignment(Tables tables) throws IOException {
    return new Mappers(
        mappers(tables, TownTable.read(tables, null)).assignment,
        ImmutableListMultimap.of(),
        ImmutableListMultimap.of());
  }

  public Mappers mappers(Tables tables, TownTable towns) throws IOException {
    Mappers mappers =
        new Mappers(
            LinkedListMultimap.create(), LinkedListMultimap.create(), LinkedListMultimap.create());
    if (config.customers() != null) {
      addCustomers(mappers, config.customers(), tables, towns);
    }
    for (int number = 0; number < config.links().size(); number++) {
      Link link = config.links().get(number);
      KeyColumn keys = link.keys();
      PairColumns pairs = link.pairs();
      if (pairs != null) {
        mappers.holders.put(
            pairs.table(),
            new PairMapper(
                number, pairs, pairs.where().prepare(tables), config.customers() == null));
      } else if (keys != null) {
        KeyReader.Spec spec = KeyReader.Spec.of(number, link, tables);
        (keys.via() == null ? mappers.holders : mappers.persons)
            .put(keys.table(), new KeyMapper(spec, keys.where().prepare(tables)));
        if (keys.via() != null) {
          mappers.persons.put(
              keys.via().table(), new ViaMapper(spec, keys.via().where().prepare(tables)));
        }
        nameCustomers(mappers, keys.table(), keys.customer());
      }
      Matching matching = link.matching();
      if (matching != null) {
        nameCustomers(mappers, matching.table(), matching.id());
      }
    }
    for (int number = 0; number < config.attributes().size(); number++) {
      mappers.holders.put(
          config.attributes().get(number).table(),
          new AttributeMapper(number, config.attributes().get(number)));
    }
    for (MeasureColumn measure : config.measures().columns()) {
      addValues(
          mappers,
          measure.rows(),
          new AmountMapper(measure, measure.rows().where().prepare(tables)),
          CustomerValue.ownerOfMeasure(measure.number()),
          tables);
    }
    return mappers;
  }

  private static void addValues(
      Mappers mappers, ValueRows rows, RowMapper values, int owner, Tables tables)
      throws IOException {
    ValueRows.Owners owners = rows.owners();
    (owners == null ? mappers.holders : mappers.persons).put(rows.table(), values);
    if (owners != null) {
      mappers.persons.put(
          owners.table(),
          new ValueSender.OwnerMapper(owners, owners.where().prepare(tables), owner));
    }
  }

  private void addCustomers(Mappers mappers, Customers customers, Tables tables, TownTable towns)
      throws IOException {
    DateStyle dates =
        config.selection().hasPeriod()
            ? tables.dateStyle(customers.table(), requireNonNull(customers.registered()))
            : null;
    (customers.keepsUncoded()
            ? mappers.assignment
            : customers.person() == null ? mappers.holders : mappers.persons)
        .put(customers.table(), new RecordMapper(customers, dates));
    Customers.Location location = config.location();
    if (location != null) {
      mappers.holders.put(customers.table(), new PlaceMapper(customers.id(), location, towns));
    }
    Flag flag = customers.flag();
    if (flag != null) {
      addValues(
          mappers,
          flag.rows(),
          new FlagMapper(flag, flag.rows().where().prepare(tables)),
          CustomerValue.FLAG,
          tables);
    }
  }

  private void nameCustomers(Mappers mappers, Table table, String column) {
    RowMapper mapper = new NamedCustomerMapper(column);
    if (config.customers() == null && !mappers.holders.containsEntry(table, mapper)) {
      mappers.holders.put(table, mapper);
    }
  }
}
