package kith.tools.draft;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import kith.core.Figures;
import kith.core.Masking;
import kith.core.collect.Bytes;
import kith.table.value.Numbers;
import kith.tools.edgelist.EdgeColumns;

/** Chooses the links, and weighs each by how widely its values are shared. */
final class LinkDraft {
  /** A key that the median holder shares with more is no detail of a person or a family. */
  private static final int FEW_HOLDERS = 8;

  /** All holders of a widely shared key weigh together what so many close relatives do. */
  private static final double WEIGHT_OF_A_CROWD = 10;

  /** With fewer values than this, and many holders of each, a column is a category. */
  private static final int CATEGORIES = 20;

  /** Words of an event with so many values may name who handled it. */
  private static final int MANY_WORDS = 50;

  /** A number must be shared so many times more often than chance gives. */
  private static final double CHANCE = 2;

  private static final ImmutableSet<ColumnKind> KEYS =
      Sets.immutableEnumSet(EnumSet.range(ColumnKind.EMAIL, ColumnKind.CODE));

  private final Relations relations;
  private final CustomerDraft customers;
  private final Map<SharingJob.Candidate, String> sources = new LinkedHashMap<>();
  private final ListMultimap<SampledTable, String> unused = LinkedListMultimap.create();
  private final Entries entries = new Entries(List.of());

  LinkDraft(Relations relations, CustomerDraft customers) {
    this.relations = relations;
    this.customers = customers;
    for (SampledTable table : relations.tables) {
      List<String> ends =
          EdgeColumns.ends(Lists.transform(table.fields, field -> field.name.text()));
      Optional<Relations.Route> route = relations.routeOf(table);
      if (table != relations.customers && !ends.isEmpty() && areEnds(table, ends)) {
        addPairs(table, ends);
      } else if (customers.isTableOfCases(table)) {
        unused.put(table, "any column: it lists the known cases");
      } else if (route.isPresent()) {
        propose(route.get());
      } else {
        unused.put(
            table, "any column: none was found to name a customer, or a row of a table that does");
      }
    }
  }

  /** A period's `from` and `to` are no customers. */
  private static boolean areEnds(SampledTable table, List<String> ends) {
    return ends.stream()
        .noneMatch(end ->
            table
                .named(new ColumnName(end))
                .filter(field -> field.kind == ColumnKind.DATE)
                .isPresent());
  }

  private void addPairs(SampledTable table, List<String> ends) {
    Optional<SampledTable.Field> weight =
        EdgeColumns.weight(Lists.transform(table.fields, field -> field.name.text()))
            .flatMap(name -> table.named(new ColumnName(name)))
            .filter(field ->
                field.values.stream()
                    .mapToDouble(cell -> Numbers.parse(Bytes.of(cell)))
                    .allMatch(w -> w >= 0 && w <= 1));
    entries.add(
        table.name.text(),
        "type: pairs, table: "
            + table.name
            + ", source: "
            + ColumnName.quoted(ends.get(0))
            + ", target: "
            + ColumnName.quoted(ends.get(1))
            + weight.map(field -> ", weight: " + field.name).orElse(""),
        "Each row names two customers.");
  }

  private void propose(Relations.Route route) {
    SampledTable.Field holder = route.holder();
    SampledTable table = holder.owner();
    List<SampledTable.Field> taken = new ArrayList<>();
    // A code is safer than the name that goes with it.
    for (SampledTable.Field field :
        ImmutableList.sortedCopyOf(
            Comparator.comparing(own -> own.kind == ColumnKind.WORDS), table.fields)) {
      if ((field.kind == ColumnKind.LAST_NAME
              && table == relations.customers
              && customers.isLocated())
          || field == holder
          || customers.uses(field)
          || (field.kind == ColumnKind.ADDRESS && field.name.is(Hint.SECOND_LINE))) {
        continue;
      }
      Optional<SampledTable.Field> twin =
          taken.stream()
              .filter(other ->
                  other.kind == ColumnKind.CODE
                      && field.kind.compareTo(ColumnKind.WORDS) >= 0
                      && field.mirrors(other))
              .findFirst();
      if (!KEYS.contains(field.kind) || twin.isPresent()) {
        unused.put(
            table,
            field.name
                + " ("
                + twin.map(other -> "says the same as " + other.name).orElse(field.kind.words())
                + ")");
      } else {
        taken.add(field);
        sources.put(new SharingJob.Candidate(route, partsOf(field)), relations.source(route, ""));
      }
    }
  }

  /** A street needs its house number and its place. */
  private static List<SampledTable.Field> partsOf(SampledTable.Field field) {
    SampledTable table = field.owner();
    return field.kind != ColumnKind.ADDRESS
        ? List.of(field)
        : Stream.of(
                Optional.of(field),
                table.first(ColumnKind.HOUSE_NUMBER),
                table
                    .first(ColumnKind.POSTCODE)
                    .or(() ->
                        table.first(own -> own.name.is(Hint.TOWN) && own.kind == ColumnKind.WORDS)))
            .flatMap(Optional::stream)
            .toList();
  }

  Set<SharingJob.Candidate> candidates() {
    return sources.keySet();
  }

  Entries choose(Map<SharingJob.Candidate, Sharing> sharing) {
    sources.forEach(
        (candidate, source) -> choose(candidate, source, requireNonNull(sharing.get(candidate))));
    addNeighbours();
    unused
        .asMap()
        .forEach((table, columns) ->
            entries.comment(
                "No link in " + table.name + " on " + String.join(", ", columns) + "."));
    return entries;
  }

  private void choose(SharingJob.Candidate candidate, String source, Sharing sharing) {
    SampledTable.Field field = candidate.first();
    String name = field.name.text();
    List<ColumnName> parts = Lists.transform(candidate.parts(), part -> part.name);
    String key = source + ", key: " + (parts.size() == 1 ? field.name : parts);
    boolean plain = field.kind.compareTo(ColumnKind.WORDS) >= 0;
    boolean hinted = field.name.is(Hint.PROVIDER) || field.name.is(Hint.OWN_KEY);
    int holders = sharing.typicalHolders();
    Optional<String> region =
        field.kind == ColumnKind.PHONE
            ? PhoneRegion.of(field.values, relations.tables)
            : Optional.empty();
    if (field.kind == ColumnKind.EMAIL) {
      entries.add(
          name,
          "type: email, " + key,
          "E-mails. One that looks made up, or that many give, counts less.");
    } else if (region.isPresent()) {
      entries.add(
          name,
          "type: phone, " + key + ", region: " + region.get(),
          "Phone numbers. Those without a prefix fit "
              + region.get()
              + "; change the region if that is wrong.");
    } else if (plain && !hinted && sharing.sharedPart() == 0) {
      unused.put(field.owner(), field.name + " (never shared)");
    } else if (plain
        && !hinted
        && sharing.sharedPart() < CHANCE * chanceOfSharing(field, sharing)) {
      unused.put(field.owner(), field.name + " (shared only by chance)");
    } else if (sharing.values() == 0) {
      unused.put(field.owner(), field.name + " (no value reaches a customer)");
    } else if (holders > FEW_HOLDERS
        && sharing.values() < (field.name.is(Hint.PROVIDER) ? 3 : CATEGORIES)) {
      unused.put(field.owner(), field.name + " (a category of " + sharing.values() + ")");
    } else if (field.kind == ColumnKind.WORDS
        && !hinted
        && ((field.owner() == relations.customers && candidate.route().holder().isUnique())
            || sharing.values() < MANY_WORDS
            || holders <= FEW_HOLDERS)) {
      entries.offer(
          name,
          key + ", rarity: true",
          "Off: these words seem to describe a customer, and not to tie one to another.");
    } else if (holders > FEW_HOLDERS || field.kind == ColumnKind.POSTCODE) {
      BigDecimal probability =
          BigDecimal.valueOf(Math.min(0.1, WEIGHT_OF_A_CROWD / Math.max(1, holders)))
              .round(new MathContext(1));
      entries.add(
          name,
          key
              + cleaning(field)
              + ", probability: "
              + probability.toPlainString()
              + (mayShow(field) ? ", show_keys: true" : ""),
          "A weak tie: a customer typically shares it with "
              + Figures.grouped(Math.max(0, holders - 1))
              + " others.");
    } else {
      int usual = sharing.usualHoldersIfShared();
      entries.add(
          name,
          key + cleaning(field) + ", probability: 0.9, half_at: " + 2 * usual,
          "A strong tie: "
              + Math.round(100 * sharing.sharedPart())
              + "% of its holders share it, seldom more than "
              + usual
              + " together. A value with "
              + 2 * usual
              + " counts half.");
    }
  }

  /**
   * The part of the holders who would share a number, were all drawn at random from the column's
   * range.
   */
  private static double chanceOfSharing(SampledTable.Field field, Sharing sharing) {
    LongSummaryStatistics range =
        field.distinct.stream()
            .map(Longs::tryParse)
            .filter(Objects::nonNull)
            .mapToLong(number -> number)
            .summaryStatistics();
    return range.getCount() < field.distinct.size() || sharing.typicalHolders() > FEW_HOLDERS
        ? 0
        : 1 - Math.exp(-sharing.values() / (range.getMax() - range.getMin() + 1.0));
  }

  private static String cleaning(SampledTable.Field field) {
    return switch (field.kind) {
      case ACCOUNT, POSTCODE -> ", clean: alphanumeric";
      case PHONE -> ", clean: digits";
      case ADDRESS -> ", clean: address";
      default -> "";
    };
  }

  /** A reason should name the agent or the garage, and never a customer's own detail. */
  private static boolean mayShow(SampledTable.Field field) {
    return field.name.is(Hint.PROVIDER)
        && field.kind.compareTo(ColumnKind.WORDS) >= 0
        && field.distinct.stream().noneMatch(Masking::isSensitive);
  }

  private void addNeighbours() {
    SampledTable table = relations.customers;
    if (table == null || !customers.isLocated()) {
      return;
    }
    entries.add("address", "type: address", "Customers who live close together.");
    table
        .first(ColumnKind.LAST_NAME)
        .ifPresent(field ->
            entries.add(
                field.name.text(),
                "type: surname, table: " + table.name + ", key: " + field.name,
                "Neighbours of one surname."));
  }
}
