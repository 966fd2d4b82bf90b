package kith.cluster.swarm;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import kith.core.collect.IntLists;

/** The particles of an island by square cells, twice as wide as the area of influence reaches. */
final class Grid {

  private final double reach;
  private final int mask;
  private final IntLists ofSlot;

  // The up to four cells that the last gather() found.
  private final int[] slots = new int[4];
  private int slotCount;

  Grid(Flock flock, double reach) {
    this.reach = reach;
    mask = Integer.highestOneBit(flock.size() | 1) * 4 - 1;
    int[] slotOf = new int[flock.size()];
    Arrays.setAll(slotOf, i -> slot(cell(flock.position(i, 0)), cell(flock.position(i, 1))));
    ofSlot = IntLists.positions(mask + 1, IntArrayList.wrap(slotOf));
  }

  private int cell(double coordinate) {
    return (int) (coordinate / (2 * reach) + (1 << 24));
  }

  /** Cells may share a slot, which only adds candidates that are then too far away. */
  private int slot(int column, int row) {
    return (HashCommon.mix(row) + column) & mask;
  }

  /** Finds the cells that a particle's area touches, and returns how many particles they hold. */
  int gather(double x, double y) {
    slotCount = 0;
    int count = 0;
    int column = cell(x - reach);
    int row = cell(y - reach);
    for (int corner = 0; corner < 4; corner++) {
      int slot = slot(column + (corner & 1), row + (corner >> 1));
      if (corner < 2 || (slot != slots[0] && slot != slots[1])) {
        slots[slotCount++] = slot;
        count += ofSlot.size(slot);
      }
    }
    return count;
  }

  /** One of the particles that the last {@link #gather} found. */
  int candidate(int index) {
    int cell = 0;
    for (; index >= ofSlot.size(slots[cell]); cell++) {
      index -= ofSlot.size(slots[cell]);
    }
    return ofSlot.at(ofSlot.start(slots[cell]) + index);
  }
}
