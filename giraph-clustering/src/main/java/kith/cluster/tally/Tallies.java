package kith.cluster.tally;

import static com.google.common.base.Preconditions.checkArgument;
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

  // A cell's header. Most cells have one label. That then stands here, and costs no second look
  // into memory.
  private static final int SIZE = 0;
  private static final int SOLE_LABEL = 1;
  private static final int SOLE_COUNT = 2;
  private static final int BLOCK = 3;
  private static final int HEADER = 4;

  // A cell's block: how many labels it has room for, its index plus one, and pairs of a label and
  // its count.
  private static final int ROOM = 0;
  private static final int INDEX = 1;
  private static final int PAIRS = 2;

  /** A cell with more labels than this is wide. */
  private final int narrow;

  /**
   * The cells that are tallied; null for all. Everything else here goes by a cell's place among
   * them.
   */
  private final @Nullable RankedBits kept;

  private final int[] headers;

  /** The first block has no room, and is every cell's until that needs one. */
  private int[] blocks = new int[64];

  private int used = PAIRS;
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
    checkArgument(narrow > 0);
    this.kept = kept;
    this.narrow = narrow;
    headers = new int[HEADER * cells];
  }

  int placeOf(int cell) {
    return kept == null ? cell : kept.placeOf(cell);
  }

  /** So many more members of a cell hold a label; fewer if it is negative. */
  public void change(int cell, int label, int change) {
    int place = placeOf(cell);
    if (place < 0) {
      return;
    }
    int header = HEADER * place;
    int size = headers[header + SIZE];
    if (size == 0 || (size == 1 && headers[header + SOLE_LABEL] == label)) {
      headers[header + SOLE_LABEL] = label;
      headers[header + SOLE_COUNT] += change;
      headers[header + SIZE] = headers[header + SOLE_COUNT] == 0 ? 0 : 1;
    } else if (size == 1) {
      headers[header + SIZE] = 0;
      append(place, headers[header + SOLE_LABEL], headers[header + SOLE_COUNT]);
      append(place, label, change);
    } else {
      changeInBlock(place, label, change);
    }
  }

  private void changeInBlock(int cell, int label, int change) {
    Index index = indexOf(cell);
    int place = find(cell, index, label);
    if (place == size(cell)) {
      append(cell, label, change);
      return;
    }
    int header = HEADER * cell;
    int start = start(cell);
    blocks[start + 2 * place + 1] += change;
    if (blocks[start + 2 * place + 1] == 0) {
      int last = start + 2 * --headers[header + SIZE];
      put(start, index, place, blocks[last], blocks[last + 1]);
      headers[header + SOLE_LABEL] = blocks[start];
      headers[header + SOLE_COUNT] = blocks[start + 1];
      if (index != null) {
        index.places.remove(label);
      }
      if (index != null && size(cell) == 1) {
        index.places.remove(blocks[start]);
      }
    }
    if (index != null) {
      index.stale = true;
    }
  }

  private void append(int cell, int label, int count) {
    if (size(cell) == blocks[headers[HEADER * cell + BLOCK] + ROOM]) {
      grow(cell);
    }
    Index index = indexOf(cell);
    put(start(cell), index, headers[HEADER * cell + SIZE]++, label, count);
    if (index != null) {
      index.stale = true;
    }
  }

  private int start(int cell) {
    return headers[HEADER * cell + BLOCK] + PAIRS;
  }

  private @Nullable Index indexOf(int cell) {
    int number = blocks[headers[HEADER * cell + BLOCK] + INDEX];
    return number > 0 ? indexes.get(number - 1) : null;
  }

  /** The label's place in the cell's block, or the cell's size. */
  private int find(int cell, @Nullable Index index, int label) {
    int size = size(cell);
    if (index != null) {
      return index.places.getOrDefault(label, size);
    }
    int[] all = blocks;
    int start = start(cell);
    int place = 0;
    while (place < size && all[start + 2 * place] != label) {
      place++;
    }
    return place;
  }

  private void put(int start, @Nullable Index index, int place, int label, int count) {
    blocks[start + 2 * place] = label;
    blocks[start + 2 * place + 1] = count;
    if (index != null) {
      index.places.put(label, place);
    }
  }

  /** Moves a full cell to twice the room. */
  private void grow(int cell) {
    int size = size(cell);
    int room = Math.max(2, 2 * size);
    blocks = IntArrays.grow(blocks, used + PAIRS + 2 * room);
    System.arraycopy(blocks, headers[HEADER * cell + BLOCK], blocks, used, PAIRS + 2 * size);
    headers[HEADER * cell + BLOCK] = used;
    blocks[used + ROOM] = room;
    if (room > narrow && blocks[used + INDEX] == 0) {
      Index index = new Index(cell);
      for (int place = 0; place < size; place++) {
        index.places.put(blocks[used + PAIRS + 2 * place], place);
      }
      indexes.add(index);
      blocks[used + INDEX] = indexes.size();
    }
    used += PAIRS + 2 * room;
  }

  /** The number of labels in a cell. */
  public int size(int cell) {
    return headers[HEADER * cell + SIZE];
  }

  /** Of a cell that has several labels. */
  int count(int cell, int label) {
    int place = find(cell, indexOf(cell), label);
    return place == size(cell) ? 0 : blocks[start(cell) + 2 * place + 1];
  }

  /** Adds each label of a cell, at this weight for each member who holds it. */
  void addTo(LabelScores scores, int cell, long weight) {
    int size = size(cell);
    if (size == 1) {
      scores.add(headers[HEADER * cell + SOLE_LABEL], weight * headers[HEADER * cell + SOLE_COUNT]);
      return;
    }
    for (int at = start(cell), end = at + 2 * size; at < end; at += 2) {
      scores.add(blocks[at], weight * blocks[at + 1]);
    }
  }

  /**
   * The same for the cells {@code offset + numbers[i]}, for as long as they have one label each.
   * Returns the {@code i} at which it stopped.
   */
  int addWhileSole(LabelScores scores, int[] numbers, int from, int to, int offset, long weight) {
    int[] all = headers;
    int label = 0;
    long members = 0;
    int i = from;
    for (int header; i < to && all[(header = HEADER * (offset + numbers[i])) + SIZE] == 1; i++) {
      if (all[header + SOLE_LABEL] != label) {
        if (members > 0) {
          scores.add(label, weight * members);
        }
        label = all[header + SOLE_LABEL];
        members = 0;
      }
      members += all[header + SOLE_COUNT];
    }
    if (members > 0) {
      scores.add(label, weight * members);
    }
    return i;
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
    for (int at = start(cell), end = at + 2 * size(cell); at < end; at += 2) {
      long rank = (long) blocks[at + 1] << 32 | Integer.toUnsignedLong(HashCommon.mix(blocks[at]));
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
