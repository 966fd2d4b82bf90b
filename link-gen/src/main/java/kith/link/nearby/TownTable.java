package kith.link.nearby;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import kith.core.InputException;
import kith.link.config.Customers;
import kith.table.Tables;
import kith.table.value.Column;
import kith.table.value.Folding;
import org.jspecify.annotations.Nullable;

/** The towns, which are few enough for every task to hold. */
public final class TownTable implements Serializable {
  public static final int UNKNOWN = -1;

  private static final long serialVersionUID = 1;
  private static final int MAX_TOWNS = 1_000_000;

  private final TreeMap<String, Integer> numbers = new TreeMap<>();
  private final DoubleArrayList populations = new DoubleArrayList();
  private final DoubleArrayList areas = new DoubleArrayList();

  /** A town without both figures is as good as unknown. */
  public static TownTable read(Tables tables, Customers.@Nullable Towns spec) throws IOException {
    TownTable towns = new TownTable();
    if (spec != null) {
      tables.readHere(
          spec.table(),
          row -> {
            Column id = row.column(spec.id());
            Column population = row.column(spec.population());
            Column area = row.column(spec.area());
            if (id.isMissing()
                || population.lacksNumber()
                || area.lacksNumber()
                || area.number(0, Integer.MAX_VALUE) == 0) {
              return;
            }
            double people = population.count();
            if (towns.numbers.putIfAbsent(Folding.fold(id.toString(), false), towns.size())
                != null) {
              throw id.fault("which an earlier row has too");
            }
            towns.populations.add(people);
            towns.areas.add(area.number(0, Integer.MAX_VALUE));
            if (towns.size() > MAX_TOWNS) {
              throw new InputException(
                  "table '"
                      + spec.table().name()
                      + "' is over the limit of "
                      + MAX_TOWNS
                      + " towns");
            }
          });
    }
    return towns;
  }

  public int size() {
    return areas.size();
  }

  /** Each town's folded id, and its number. */
  public Map<String, Integer> numbers() {
    return Collections.unmodifiableMap(numbers);
  }

  public double population(int town) {
    return populations.getDouble(town);
  }

  public double area(int town) {
    return areas.getDouble(town);
  }
}
