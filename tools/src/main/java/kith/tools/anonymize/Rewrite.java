package kith.tools.anonymize;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import kith.link.config.Attribute;
import kith.link.config.Customers;
import kith.link.geo.Sphere;
import kith.link.model.KeyColumn;
import kith.link.model.Link;
import kith.link.model.Matching;
import kith.link.model.PairColumns;
import kith.link.model.RowFilter;
import kith.link.rows.AmountMapper;
import kith.link.rows.FlagMapper;
import kith.link.rows.KeyReader;
import kith.link.rows.PlaceMapper;
import kith.mapreduce.task.Task;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.DateStyle;
import kith.table.value.Dates;
import kith.table.value.Folding;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of one table become those of an anonymised one. No cell that it makes needs quotes.
 */
sealed interface Rewrite extends Serializable {
  String header();

  /** Whether its lines lack their last cell, the person, which {@link CopyJob} joins to them. */
  default boolean awaitsPerson() {
    return false;
  }

  /** Prepares to make each row's line. */
  Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) throws IOException;

  /** Makes the lines of one piece. */
  interface Lines {
    String ofCurrentRow();

    /** The line of a row that the link's filter leaves out. It still names its customers. */
    default String ofFilteredRow() {
      return ofCurrentRow();
    }

    default void finish(Task task) {}
  }

  /** A value as the attribute has it, in its bin if need be. */
  private static String value(Pseudonyms pseudonyms, Attribute attribute, Row row) {
    Column value = row.column(attribute.value());
    if (attribute.isBinned() ? value.lacksNumber() : value.isMissing()) {
      return "";
    }
    return pseudonyms.of(
        "value " + attribute.name(),
        Folding.fold(
            attribute.isBinned() ? attribute.bin(value.amount()) : value.toString(), false));
  }

  private static String id(Pseudonyms pseudonyms, String kind, Column column) {
    return column.isMissing() ? "" : pseudonyms.of(kind, column.identifier().toString());
  }

  private static String folded(
      Pseudonyms pseudonyms, String kind, Row row, @Nullable String column) {
    return column == null || row.column(column).isMissing()
        ? ""
        : pseudonyms.of(kind, Folding.fold(row.column(column).toString(), false));
  }

  record OfCustomers(
      Customers customers,
      Customers.@Nullable Location location,
      @Nullable DateStyle dateStyle,
      ImmutableList<Attribute> columns)
      implements Rewrite {
    @Override
    public String header() {
      return "id"
          + (customers.person() == null || awaitsPerson() ? "" : ",person")
          + (customers.registered() == null ? "" : ",registered")
          + (location == null ? "" : ",latitude,longitude,town")
          + IntStream.range(0, columns.size())
              .mapToObj(i -> "," + attributeColumn(i))
              .collect(joining())
          + (awaitsPerson() ? ",person" : "");
    }

    @Override
    public boolean awaitsPerson() {
      return customers.keepsUncoded();
    }

    static String attributeColumn(int number) {
      return "attribute_" + (number + 1);
    }

    @Override
    public Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) {
      Dates dates = dateStyle == null ? null : new Dates(dateStyle);
      return () -> {
        StringJoiner line =
            new StringJoiner(",").add(id(pseudonyms, "id", row.column(customers.id())));
        if (customers.person() != null && !awaitsPerson()) {
          Column person = row.column(customers.person());
          person.requireUnrounded();
          line.add(
              person.lacksKey()
                  ? ""
                  : pseudonyms.of("person", Folding.fold(person.key().toString(), false)));
        }
        if (customers.registered() != null && dates != null) {
          Column day = row.column(customers.registered());
          line.add(day.lacksDate() ? "" : LocalDate.ofEpochDay(dates.epochDay(day)).toString());
        }
        if (location != null) {
          double[] point =
              PlaceMapper.pointOf(
                  row.column(location.latitude()), row.column(location.longitude()));
          point = point == null ? null : pseudonyms.rotate(point);
          line.add(point == null ? "," : Sphere.latitude(point) + "," + Sphere.longitude(point));
          line.add(
              location.towns() == null ? "" : folded(pseudonyms, "town", row, location.town()));
        }

        columns.forEach(attribute -> line.add(value(pseudonyms, attribute, row)));
        return line.toString();
      };
    }
  }

  /**
   * The columns that a {@code where} looks at are dropped. One that says who passed takes their
   * place.
   */
  record Filtered(Rewrite rows, RowFilter.Prepared where) implements Rewrite {
    static final String COLUMN = "passed";

    @Override
    public String header() {
      return rows.header() + "," + COLUMN;
    }

    @Override
    public Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) throws IOException {
      Lines lines = rows.open(conf, row, pseudonyms);
      BooleanSupplier passes = where.on(row);
      return new Lines() {
        @Override
        public String ofCurrentRow() {
          return passes.getAsBoolean()
              ? lines.ofCurrentRow() + ",yes"
              : lines.ofFilteredRow() + ",no";
        }

        @Override
        public void finish(Task task) {
          lines.finish(task);
        }
      };
    }
  }

  record OfFlag(FlagMapper cases, String domain) implements Rewrite {
    @Override
    public String header() {
      return "id,flag";
    }

    @Override
    public Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) {
      BooleanSupplier isCase = cases.on(row);
      return () ->
          id(pseudonyms, domain, row.column(cases.flag().rows().holder()))
              + (isCase.getAsBoolean() ? ",yes" : ",no");
    }
  }

  record OfAmounts(AmountMapper amounts, String domain) implements Rewrite {
    @Override
    public String header() {
      return "id,amount";
    }

    @Override
    public Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) {
      BooleanSupplier passes = amounts.where().on(row);
      return () ->
          id(pseudonyms, domain, row.column(amounts.measure().rows().holder()))
              + ","
              + Strings.nullToEmpty(passes.getAsBoolean() ? amounts.amountOf(row) : null);
    }
  }

  /** The table of an attribute that is a set of values. */
  record OfValues(Attribute attribute) implements Rewrite {
    @Override
    public String header() {
      return "id,value";
    }

    @Override
    public Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) {
      return () ->
          id(pseudonyms, "id", row.column(attribute.customer()))
              + ","
              + value(pseudonyms, attribute, row);
    }
  }

  record OfPairs(PairColumns pairs) implements Rewrite {
    @Override
    public String header() {
      return "source,target,weight";
    }

    @Override
    public Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) {
      Column weight = pairs.weight() == null ? null : row.column(pairs.weight());
      return new Lines() {
        @Override
        public String ofCurrentRow() {
          return ends() + "," + pairs.weightOf(weight);
        }

        @Override
        public String ofFilteredRow() {
          return ends() + ",";
        }

        private String ends() {
          return id(pseudonyms, "id", row.column(pairs.source()))
              + ","
              + id(pseudonyms, "id", row.column(pairs.target()));
        }
      };
    }
  }

  /**
   * The table of a link that matches. These lines only name its customers; {@link Matches} adds the
   * keys.
   */
  record OfMatchRows(Matching matching) implements Rewrite {
    @Override
    public String header() {
      return "id,key,weight";
    }

    @Override
    public Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) {
      return () -> id(pseudonyms, "id", row.column(matching.id())) + ",,";
    }
  }

  /** The first table of a link, flag or measure with {@code via}. */
  record OfJoinRows(String name, String customer, String column) implements Rewrite {
    @Override
    public String header() {
      return "id,join";
    }

    @Override
    public Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) {
      return () ->
          id(pseudonyms, "id", row.column(customer))
              + ","
              + id(pseudonyms, "join " + name, row.column(column));
    }
  }

  /** The table with a link's keys. What the model reads from a key's form becomes its weight. */
  record OfKeys(Link link, KeyReader.Spec spec) implements Rewrite {
    @Override
    public String header() {
      return (spec.keys().via() == null ? "id" : "join") + ",key,weight";
    }

    @Override
    public Lines open(Configuration conf, Row row, Pseudonyms pseudonyms) throws IOException {
      KeyColumn.Via via = spec.keys().via();
      Column holder = row.column(via == null ? spec.keys().customer() : via.column());
      KeyReader keys = new KeyReader(conf, spec, row);

      return new Lines() {
        @Override
        public void finish(Task task) {
          keys.report(task);
        }

        private String holder() {
          return id(pseudonyms, via == null ? "id" : "join " + link.name(), holder);
        }

        @Override
        public String ofFilteredRow() {
          return holder() + ",,";
        }

        @Override
        public String ofCurrentRow() {
          if (keys.read() != null) {
            return ofFilteredRow();
          }
          String key = Folding.untagged(keys.key());
          // The least double stands for 0, so that the row still counts among its link's rows.
          return holder()
              + ","
              + pseudonyms.of("key " + link.name(), key)
              + ","
              + Math.max(Double.MIN_VALUE, link.worthOfKey(key, keys.weight()));
        }
      };
    }
  }
}
