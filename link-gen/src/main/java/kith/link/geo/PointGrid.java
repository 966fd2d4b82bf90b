package kith.link.geo;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import kith.core.collect.IntLists;
import org.jspecify.annotations.Nullable;

/** Finds which of some points lie within a fixed distance of one of them. */
final class PointGrid {
  /** So few points are quicker to scan than to index. */
  private static final int FEW = 24;

  private final double[] coordinates;
  private final int[] points;
  private final double reach;
  private final DistinctCustomers customers;
  private final Long2IntOpenHashMap cells = new Long2IntOpenHashMap(0);
  private final @Nullable IntLists membersOfCell;

  /** {@code coordinates} has three numbers for each point, of which only {@code points} count. */
  PointGrid(double[] coordinates, int[] points, DistinctCustomers customers, double metres) {
    this.customers = customers;
    this.coordinates = coordinates;
    this.points = points;
    this.reach = Sphere.chord(metres);
    if (points.length <= FEW) {
      membersOfCell = null;
      return;
    }
    cells.ensureCapacity(points.length);
    cells.defaultReturnValue(-1);
    IntArrayList cellOfPoint = new IntArrayList(points.length);
    for (int point : points) {
      int next = cells.size();
      int known =
          cells.putIfAbsent(key(cell(point, 0, 0), cell(point, 1, 0), cell(point, 2, 0)), next);
      cellOfPoint.add(known < 0 ? next : known);
    }
    membersOfCell = IntLists.positions(cells.size(), cellOfPoint);
  }

  /** Cells are twice the reach wide, so a ball touches at most two along each axis. */
  private long cell(int point, int axis, double shift) {
    return (long) ((coordinates[3 * point + axis] + shift + 2 * Sphere.RADIUS) / (2 * reach));
  }

  /** Cells 2^21 apart share a key, which costs nothing: distances are checked. */
  private static long key(long x, long y, long z) {
    return (x & 0x1FFFFF) << 42 | (y & 0x1FFFFF) << 21 | (z & 0x1FFFFF);
  }

  /**
   * Lists the positions in {@code points} within reach of one, itself included, until past a limit
   * of customers. Returns how many customers they are.
   */
  int find(int position, int limit, IntArrayList found) {
    found.clear();
    customers.clear();
    int point = points[position];
    if (membersOfCell == null) {
      for (int other = 0; other < points.length; other++) {
        addIfNear(point, other, found);
      }
      return customers.count();
    }
    long firstY = cell(point, 1, -reach);
    long firstZ = cell(point, 2, -reach);
    long lastY = cell(point, 1, reach);
    long lastZ = cell(point, 2, reach);
    for (long x = cell(point, 0, -reach), lastX = cell(point, 0, reach); x <= lastX; x++) {
      for (long y = firstY; y <= lastY; y++) {
        for (long z = firstZ; z <= lastZ; z++) {
          int cell = cells.get(key(x, y, z));
          for (int i = cell < 0 ? 0 : membersOfCell.start(cell),
                  end = cell < 0 ? 0 : membersOfCell.end(cell);
              i < end && customers.count() <= limit;
              i++) {
            addIfNear(point, membersOfCell.at(i), found);
          }
        }
      }
    }
    return customers.count();
  }

  private void addIfNear(int point, int position, IntArrayList found) {
    if (squaredChord(coordinates, point, points[position]) <= reach * reach) {
      found.add(position);
      customers.add(position);
    }
  }

  static double squaredChord(double[] coordinates, int a, int b) {
    double x = coordinates[3 * a] - coordinates[3 * b];
    double y = coordinates[3 * a + 1] - coordinates[3 * b + 1];
    double z = coordinates[3 * a + 2] - coordinates[3 * b + 2];
    return x * x + y * y + z * z;
  }
}
