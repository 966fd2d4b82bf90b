package kith.profile.rings.model;

import com.google.common.collect.ImmutableList;
import com.google.common.math.DoubleMath;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the strange shapes among the ties of one connected set.
 *
 * <p>Innocent ties fall at random, so the expected number of copies of a shape is a product: the
 * number of keys as rare as its first; for each further key, the chance that a member holds one as
 * rare; and for each cycle, the chance that a key comes back to a member. A firm is one key, and
 * there are many. A chain is long only by luck. A cycle among strangers hardly ever closes.
 */
public final class ShapeFinder {
  /** Anything larger is the fabric of the network, and no ring. */
  private static final int MAX_HOUSEHOLDS = 200;

  private static final int LEAST_HOUSEHOLDS = 3;

  /**
   * Odd little groups are common and little rings are not, so a shape with fewer households loses
   * some bits.
   */
  private static final int USUAL_RING = 8;

  /**
   * Cores are sought among ties of up to so many households, in turn. Large ones close cycles by
   * chance.
   */
  private static final int[] TIE_SIZES = {5, 12, SharedKey.MAX_HOLDERS};

  /** Cycles that are less surprising than this are only the overlaps of large keys. */
  private static final double LEAST_CYCLE_BITS = 3;

  /** A shape grows by a tie only if that makes it so many bits stranger. */
  private static final double LEAST_GAIN = 1;

  /**
   * A further tie may always bring so many households. A firm that employs a member must not join.
   */
  private static final int SMALL_TIE = 3;

  /**
   * If the shape's own ties are larger, it may bring as many as they have, but no more than this.
   */
  private static final int LARGE_TIE = 12;

  private final List<Tie> ties;
  private final TieGraph graph;
  private final BitSet free = new BitSet();

  /** For each tie of a core that has not been grown yet, all ties of that core. */
  private final Int2ObjectSortedMap<IntList> waiting = new Int2ObjectAVLTreeMap<>();

  private final List<Shape> shapes = new ArrayList<>();

  private ShapeFinder(List<Tie> all) {
    ties = ImmutableList.sortedCopyOf(Tie.ORDER, all);
    graph = new TieGraph(ties);
    IntStream.range(0, ties.size())
        .filter(tie -> !ties.get(tie).combination() && graph.holders.size(tie) > 1)
        .forEach(free::set);
  }

  public static List<Shape> find(List<Tie> ties) {
    ShapeFinder finder = new ShapeFinder(ties);
    for (int i = 0; i < TIE_SIZES.length && ties.size() > 1; i++) {
      finder.growCores(TIE_SIZES[i]);
    }
    for (int tie = finder.free.nextSetBit(0); tie >= 0; tie = finder.free.nextSetBit(tie + 1)) {
      finder.new Growth(IntList.of(tie)).grow();
    }
    IntStream.range(0, ties.size())
        .filter(tie -> finder.ties.get(tie).combination())
        .forEach(finder::addCombination);
    return finder.shapes;
  }

  private void growCores(int largestTie) {
    BitSet usable = new BitSet();
    free.stream().filter(tie -> graph.holders.size(tie) <= largestTie).forEach(usable::set);
    for (IntList core : graph.cores(usable)) {
      long households =
          core.intStream()
              .flatMap(tie -> Arrays.stream(graph.holders.copy(tie)))
              .distinct()
              .count();
      if (households <= MAX_HOUSEHOLDS && cycleBits(core, households) >= LEAST_CYCLE_BITS) {
        core.forEach(tie -> waiting.put(tie, core));
        core.forEach(free::clear);
      }
    }
    while (!waiting.isEmpty()) {
      new Growth(waiting.get(waiting.firstIntKey())).grow();
    }
  }

  /** A shape that takes in one tie after another, for as long as that makes it stranger. */
  private final class Growth {
    private final IntArrayList chosen = new IntArrayList();
    private final IntSortedSet households = new IntAVLTreeSet();
    private final boolean hasCore;
    private int holdings;

    Growth(IntList seed) {
      seed.forEach(this::take);
      hasCore = seed.size() > 1;
    }

    private void take(int tie) {
      free.clear(tie);
      waiting.remove(tie);
      chosen.add(tie);
      holdings += graph.holders.size(tie);
      Arrays.stream(graph.holders.copy(tie)).forEach(households::add);
    }

    void grow() {
      for (int tie = next(); tie >= 0 && households.size() < MAX_HOUSEHOLDS; tie = next()) {
        waiting.getOrDefault(tie, IntList.of(tie)).forEach(this::take);
      }
      if (households.size() >= LEAST_HOUSEHOLDS) {
        shapes.add(toShape());
      }
    }

    /**
     * The rarest tie that is worth taking, or -1. Another core that has one of its households
     * always is.
     */
    private int next() {
      int best = -1;
      for (int household : households) {
        for (int tie : graph.tiesOf.copy(household)) {
          if ((best < 0 || tie < best)
              && (waiting.containsKey(tie) || (free.get(tie) && isWorthTaking(tie)))) {
            best = tie;
          }
        }
      }
      return best;
    }

    private boolean isWorthTaking(int tie) {
      int inside =
          (int) Arrays.stream(graph.holders.copy(tie)).filter(households::contains).count();
      int newcomers = graph.holders.size(tie) - inside;
      // A core stands by itself, so any of its members could have brought the next tie by chance.
      double sites = hasCore ? households.size() : sites(households.size(), chosen.size() + 1);
      return newcomers <= (inside - 1) * SMALL_TIE
          || (newcomers <= Ints.constrainToRange(holdings / chosen.size(), SMALL_TIE, LARGE_TIE)
              && gain(tie, sites) >= LEAST_GAIN);
    }

    /** Ties within another add nothing, and those that only hang on add what they gain. */
    private Shape toShape() {
      chosen.sort(null);
      // On a graph of its own, since a search of the whole set's for each shape would be quadratic.
      TieGraph inside = graph.only(chosen);
      List<Tie> own = chosen.intStream().mapToObj(ties::get).toList();
      BitSet all = new BitSet();
      all.set(0, own.size());
      BitSet crossing = new BitSet();
      int cycles = 0;
      double bits = 0;
      for (IntList core : own.size() > 1 ? inside.cores(all) : List.<IntList>of()) {
        core.forEach(crossing::set);
        int closed = inside.cycles(core);
        cycles += closed;
        bits +=
            closed
                * cycleBits(
                    IntArrayList.toList(core.intStream().map(chosen::getInt)), households.size());
      }
      List<Tie> inner = new ArrayList<>();
      List<Tie> outer = new ArrayList<>();
      int[] counted =
          all.stream()
              .filter(tie -> crossing.get(tie) || !inside.isWithinAnother(tie, all))
              .toArray();
      for (int tie = 0; tie < own.size(); tie++) {
        if (Arrays.binarySearch(counted, tie) < 0) {
          inner.add(own.get(tie));
        } else {
          bits +=
              tie == counted[0]
                  ? own.get(tie).surprise()
                  : gain(chosen.getInt(tie), sites(households.size(), counted.length));
        }
        if (cycles > 0 && !crossing.get(tie)) {
          outer.add(own.get(tie));
        }
      }
      bits += Math.min(0, 2 * DoubleMath.log2((households.size() - 2.0) / (USUAL_RING - 2)));
      return new Shape(own, inner, outer, households.size(), cycles, bits);
    }
  }

  /**
   * How unlikely it is that a tie comes back to one of so many households. Large ties do so most.
   */
  private double cycleBits(IntList core, long households) {
    double poolBits =
        core.intStream()
            .mapToDouble(tie -> DoubleMath.log2(ties.get(tie).odds().pool()))
            .average()
            .orElse(0);
    double size =
        core.intStream().map(graph.holders::size).mapToDouble(held -> (double) held * held).sum()
            / core.intStream().map(graph.holders::size).sum();
    return Math.max(0, poolBits - DoubleMath.log2(households * size));
  }

  /** k keys can be hung on n members in about (e n / k)^k ways. */
  private static double sites(int households, int keys) {
    return Math.E * Math.max(1, (double) households / keys);
  }

  private double gain(int tie, double sites) {
    return -DoubleMath.log2(ties.get(tie).odds().share() * sites);
  }

  /**
   * A combination strengthens the shape that has most of its holders, once, unless that is far
   * larger. Otherwise it is one itself.
   */
  private void addCombination(int number) {
    Tie tie = ties.get(number);
    for (int place = 0; place < shapes.size(); place++) {
      Shape shape = shapes.get(place);
      int[] members = shape.members();
      if (members.length <= 3 * tie.holders().length
          && 2
                  * Arrays.stream(tie.holders())
                      .filter(holder -> Arrays.binarySearch(members, holder) >= 0)
                      .count()
              >= tie.holders().length) {
        if (shape.ties().stream().noneMatch(Tie::combination)) {
          shapes.set(
              place,
              new Shape(
                  append(shape.ties(), tie),
                  shape.inner(),
                  append(shape.outer(), tie),
                  shape.households(),
                  shape.cycles(),
                  Math.max(shape.bits(), tie.surprise())
                      + Math.max(0, Math.min(shape.bits(), tie.surprise()))));
        }
        return;
      }
    }
    if (graph.holders.size(number) >= LEAST_HOUSEHOLDS) {
      shapes.add(
          new Shape(
              List.of(tie), List.of(), List.of(), graph.holders.size(number), 0, tie.surprise()));
    }
  }

  private static List<Tie> append(List<Tie> list, Tie tie) {
    return ImmutableList.<Tie>builder().addAll(list).add(tie).build();
  }
}
