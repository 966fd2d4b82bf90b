package kith.cluster.tally;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import kith.core.collect.RankedBits;
import org.jspecify.annotations.Nullable;

/**
 * How many members of each <em>cell</em> hold each label. A cell is any set of customers, such as a
 * term of the signed sum of cliques.
 *
 * <p>A <em>wide</em> cell has too many labels to visit for each member. It names its leaders, and
 * bounds the rest.
 */
public final class Tallies implements Serializable {
  /** Up to so many labels are quicker to visit than to look up. */
  public static final int NARROW = 32;

  private static final long serialVersionUID = 1;
  private static final int LEADERS = 6;
  private static final int HEADER = 4;

  /** A cell with more labels than this is wide. */
  private final int narrow;

  /**
   * The cells that are tallied; null for all. Everything else here goes by a cell's place among
   * them.
   */
  private final @Nullable RankedBits kept;

  /**
   * For each cell: where its entries start, their number, the room for them, and its index plus
   * one.
   */
  private final int[] headers;

  /** Pairs of a label and its count. */
  private int[] entries = new int[64];

  private int used;
  private final ArrayList<Index> indexes = new ArrayList<>();

  /** A wide cell's most frequent labels, and the highest count of any other. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Leaders(int[] labels, int[] counts, int mostOfTheRest) implements Serializable {}

  /** What a cell keeps once it has had room to be wide. */
  private static final class Index implements Serializable {
    private static final long serialVersionUID = 1;
    final int cell;
    final Int2IntOpenHashMap places = new Int2IntOpenHashMap();
    Leaders leaders = new Leaders(new int[0], new int[0], 0);
    boolean stale;

    Index(int cell) {
      this.cell = cell;
    }
  }

  public Tallies(int cells, int narrow) {
    this(null, cells, narrow);
  }

  /** Tallies only these cells, and passes over changes to any other. */
  public Tallies(BitSet cells, int narrow) {
    this(new RankedBits(cells), cells.cardinality(), narrow);
  }

  private Tallies(@Nullable RankedBits kept, int cells, int narrow) {
    this.kept = kept;
    this.narrow = narrow;
    headers = new int[HEADER * cells];
  }

  int placeOf(int cell) {
    return kept == null ? cell : kept.placeOf(cell);
  }

  public void change(int cell, int label, int change) {
    int place = placeOf(cell);
    if (place >= 0) {
      changeAt(place, label, change);
    }
  }

  private void changeAt(int cell, int label, int change) {
    int header = HEADER * cell;
    Index index = indexOf(cell);
    int place = find(cell, index, label);
    if (place == headers[header + 1]) {
      if (place == headers[header + 2]) {
        index = grow(cell);
      }
      headers[header + 1]++;
      put(headers[header], index, place, label, 0);
    }
    int start = headers[header];
    entries[start + 2 * place + 1] += change;
    if (entries[start + 2 * place + 1] == 0) {
      int last = start + 2 * --headers[header + 1];
      put(start, index, place, entries[last], entries[last + 1]);
      if (index != null) {
        index.places.remove(label);
      }
    }
    if (index != null) {
      index.stale = true;
    }
  }

  private @Nullable Index indexOf(int cell) {
    int number = headers[HEADER * cell + 3];
    return number > 0 ? indexes.get(number - 1) : null;
  }

  /** The label's place in the cell, or the cell's size. */
  private int find(int cell, @Nullable Index index, int label) {
    int size = size(cell);
    if (index != null) {
      return index.places.getOrDefault(label, size);
    }
    int[] all = entries;
    int start = headers[HEADER * cell];
    int place = 0;
    while (place < size && all[start + 2 * place] != label) {
      place++;
    }
    return place;
  }

  private void put(int start, @Nullable Index index, int place, int label, int count) {
    entries[start + 2 * place] = label;
    entries[start + 2 * place + 1] = count;
    if (index != null) {
      index.places.put(label, place);
    }
  }

  /** Moves a full cell to twice the room. */
  private @Nullable Index grow(int cell) {
    int header = HEADER * cell;
    int size = size(cell);
    int room = Math.max(2, 2 * size);
    entries = IntArrays.grow(entries, used + 2 * room);
    System.arraycopy(entries, headers[header], entries, used, 2 * size);
    headers[header] = used;
    headers[header + 2] = room;
    used += 2 * room;
    if (room > narrow && indexOf(cell) == null) {
      Index index = new Index(cell);
      for (int place = 0; place < size; place++) {
        index.places.put(entries[headers[header] + 2 * place], place);
      }
      indexes.add(index);
      headers[header + 3] = indexes.size();
    }
    return indexOf(cell);
  }

  /** The number of labels in a cell. */
  public int size(int cell) {
    return headers[HEADER * cell + 1];
  }

  int count(int cell, int label) {
    int place = find(cell, indexOf(cell), label);
    return place == size(cell) ? 0 : entries[headers[HEADER * cell] + 2 * place + 1];
  }

  /** Adds each label of a cell, at this weight for each member who holds it. */
  void addTo(LabelScores scores, int cell, long weight) {
    int start = headers[HEADER * cell];
    for (int at = start, end = start + 2 * size(cell); at < end; at += 2) {
      scores.add(entries[at], weight * entries[at + 1]);
    }
  }

  boolean isWide(int cell) {
    return size(cell) > narrow;
  }

  /** Finds the leaders of the wide cells that have changed. Until then the old ones stand. */
  public void electLeaders() {
    for (Index index : indexes) {
      if (index.stale && isWide(index.cell)) {
        index.leaders = elect(index.cell);
        index.stale = false;
      }
    }
  }

  private Leaders elect(int cell) {
    // A count in the high half. In the low one its label, scrambled so that ties favour no range.
    long[] best = new long[LEADERS + 1];
    int start = headers[HEADER * cell];
    for (int at = start, end = start + 2 * size(cell); at < end; at += 2) {
      long rank =
          (long) entries[at + 1] << 32 | Integer.toUnsignedLong(HashCommon.mix(entries[at]));
      for (int place = LEADERS; place >= 0 && rank > best[place]; place--) {
        best[Math.min(LEADERS, place + 1)] = best[place];
        best[place] = rank;
      }
    }
    int[] labels = new int[LEADERS];
    int[] counts = new int[LEADERS];
    Arrays.setAll(labels, place -> HashCommon.invMix((int) best[place]));
    Arrays.setAll(counts, place -> (int) (best[place] >> 32));
    return new Leaders(labels, counts, (int) (best[LEADERS] >> 32));
  }

  Leaders leaders(int wideCell) {
    return requireNonNull(indexOf(wideCell)).leaders;
  }
}
