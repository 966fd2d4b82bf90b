package kith.link.geo;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import kith.link.model.HolderCurve;
import kith.link.model.Proximity;
import org.jspecify.annotations.Nullable;

/**
 * Weighs the close pairs among places that match each other: all places for an address link, or
 * those of one surname or birth date. Each end of a pair gives it a worth, and the lower one
 * counts.
 */
public final class Neighbourhood {
  /** A place with more matches than this within the link's radius is no home, and links nobody. */
  public static final int MAX_CLOSE = 500;

  /** Density is not counted past this many customers. */
  public static final int MAX_IN_AREA = 2000;

  /** Metres. Places this near each other are one building. */
  public static final double SAME_BUILDING = 10;

  /** Metres. The ground that an address stands for, where the town is not known. */
  public static final double USUAL_BUILDING = 20;

  private static final HolderCurve NEIGHBOURS_IN_BUILDING =
      new HolderCurve(8, 4, Integer.MAX_VALUE, 1, 0);
  private static final int CROWDED = -1;

  private final double[] coordinates;
  private final int[] points;
  private final IntUnaryOperator customerOf;
  private final DistinctCustomers customers;
  private final Proximity proximity;
  private final @Nullable IntFunction<@Nullable Town> towns;
  private final PointGrid close;
  private @Nullable PointGrid area;
  private final IntArrayList scratch = new IntArrayList();

  // By position; 0 until known.
  private final int[] inBuilding;
  private final int[] inArea;

  /** A town's customers per square metre, and the metres that one of its addresses stands for. */
  public record Town(double density, double building) implements Serializable {
    public static Town of(double population, double squareKilometres, long customers) {
      return new Town(
          customers / (squareKilometres * 1e6),
          SAME_BUILDING * Math.sqrt(Math.sqrt(1 + population / 10_000)));
    }
  }

  /** Takes two points and the worth of their pair. */
  public interface PairVisitor {
    void visit(int a, int b, double worth) throws IOException;
  }

  /** {@code towns} gives each point's town for an address link, and is null for the others. */
  public Neighbourhood(
      double[] coordinates,
      int[] points,
      IntUnaryOperator customerOf,
      Proximity proximity,
      @Nullable IntFunction<@Nullable Town> towns) {
    this.coordinates = coordinates;
    this.points = points;
    this.proximity = proximity;
    this.towns = towns;
    this.customerOf = customerOf;
    customers = new DistinctCustomers(points, customerOf);
    close = new PointGrid(coordinates, points, customers, proximity.radius());
    inBuilding = new int[points.length];
    inArea = new int[points.length];
  }

  /**
   * Visits each pair whose first end is one of ours and is the smaller customer. Returns how many
   * of ours were too crowded to link.
   */
  public int forEachPair(IntPredicate ours, PairVisitor visitor) throws IOException {
    IntArrayList found = new IntArrayList();
    int crowded = 0;
    for (int a = 0; a < points.length; a++) {
      if (!ours.test(points[a])) {
        continue;
      }
      if (lookAround(a, found) == CROWDED) {
        crowded++;
        continue;
      }
      for (int i = 0; i < found.size(); i++) {
        int b = found.getInt(i);
        if (customerOf.applyAsInt(points[a]) < customerOf.applyAsInt(points[b])
            && (inBuilding[b] == 0 ? lookAround(b, scratch) : inBuilding[b]) != CROWDED) {
          double distance =
              Sphere.arc(Math.sqrt(PointGrid.squaredChord(coordinates, points[a], points[b])));
          double worth = worth(a, distance);
          worth = worth < proximity.floor() ? worth : Math.min(worth, worth(b, distance));
          if (worth > 0 && worth >= proximity.floor()) {
            visitor.visit(points[a], points[b], worth);
          }
        }
      }
    }
    return crowded;
  }

  private int lookAround(int position, IntArrayList found) {
    boolean crowded = close.find(position, MAX_CLOSE, found) > MAX_CLOSE;
    customers.clear();
    for (int i = 0; i < found.size(); i++) {
      if (PointGrid.squaredChord(coordinates, points[position], points[found.getInt(i)])
          <= SAME_BUILDING * SAME_BUILDING) {
        customers.add(found.getInt(i));
      }
    }
    inBuilding[position] = crowded ? CROWDED : customers.count();
    return inBuilding[position];
  }

  private double worth(int position, double distance) {
    Town town = towns == null ? null : towns.apply(points[position]);
    double worth =
        town == null
            ? proximity.worth(distance, density(position), USUAL_BUILDING)
            : proximity.worth(distance, town.density(), town.building());
    return towns == null
        ? worth
        : NEIGHBOURS_IN_BUILDING.worth(worth, inBuilding[position], Long.MAX_VALUE);
  }

  /** The matches per square metre around a place, leaving out the pair itself. */
  private double density(int position) {
    if (inArea[position] == 0) {
      area =
          area == null
              ? new PointGrid(coordinates, points, customers, proximity.areaRadius())
              : area;
      inArea[position] = Math.min(MAX_IN_AREA, area.find(position, MAX_IN_AREA, scratch));
    }
    return Math.max(0, inArea[position] - 2)
        / (Math.PI * proximity.areaRadius() * proximity.areaRadius());
  }
}
