package kith.cluster.tally;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.BitSet;
import java.util.function.IntConsumer;
import kith.core.collect.IntLists;
import kith.core.network.GroupWeights;
import kith.core.network.Groups;

/**
 * The sets of customers whose labels are tallied: the terms of the signed sum of cliques, and after
 * them each group on its own.
 */
public final class Cells {
  private final GroupWeights weights;
  private final IntLists termsOfGroup;
  private final int terms;
  private final java.util.function.Supplier<double[]> strengths;

  public Cells(Groups groups, IntegerWeights integers) {
    weights = groups.weights(probability -> (double) integers.of(probability));
    terms = weights.groupsOfTerm().count();
    termsOfGroup = weights.groupsOfTerm().transpose(groups.count());
    strengths = Suppliers.memoize(() -> weights.sums(groups::size));
  }

  public int count() {
    return terms + termsOfGroup.count();
  }

  /** The weight that big keys give a member of a group, towards all other customers. */
  public long strength(int group) {
    return (long) (strengths.get()[group] - weights.inner(group));
  }

  /** The weight between two members of a group. */
  public long inner(int group) {
    return (long) weights.inner(group);
  }

  public void forEachCell(int group, IntConsumer visitor) {
    for (int i = termsOfGroup.start(group), end = termsOfGroup.end(group); i < end; i++) {
      visitor.accept(termsOfGroup.at(i));
    }
    visitor.accept(terms + group);
  }

  /** The cells that a {@link Weigher} looks at for these groups. */
  public BitSet neededBy(BitSet groups) {
    BitSet cells = new BitSet();
    groups.stream().forEach(group -> forEachCell(group, cells::set));
    if (groups.stream().anyMatch(weights::listsOthers)) {
      cells.set(terms, count());
    }
    return cells;
  }

  /** Whether a cell weighs towards other cells. Most weigh only within themselves. */
  public boolean reachesOthers(int cell) {
    return cell >= terms && weights.listsOthers(cell - terms);
  }

  public long listingCost() {
    return weights.listingCost();
  }

  /** So many more members of a group hold a label; fewer if it is negative. */
  public void change(Tallies tallies, int group, int label, int members) {
    for (int i = termsOfGroup.start(group), end = termsOfGroup.end(group); i < end; i++) {
      tallies.change(termsOfGroup.at(i), label, members);
    }
    tallies.change(terms + group, label, members);
  }

  /** Scratch space that sums what big keys give one group at a time. */
  public final class Weigher {
    private final GroupWeights.Listed listed = weights.new Listed();
    private final int shift;
    private final boolean whole;

    /**
     * It drops the last {@code shift} bits of each weight. With {@code whole} no cell counts as
     * wide.
     */
    public Weigher(int shift, boolean whole) {
      this.shift = shift;
      this.whole = whole;
    }

    /** Returns what one member's own label counts in the sum. */
    public long addGroup(TallySum sum, int group) {
      long inner = 0;
      for (int i = termsOfGroup.start(group), end = termsOfGroup.end(group); i < end; i++) {
        inner += addCell(sum, termsOfGroup.at(i), 1);
      }
      return inner + addCell(sum, terms + group, 1);
    }

    /** Adds what some members of one cell see. Returns the weight within the cell. */
    @CanIgnoreReturnValue
    public long addCell(TallySum sum, int cell, int members) {
      if (cell < terms) {
        long weight = (long) weights.coefficient(cell) >> shift;
        sum.add(cell, weight * members, whole);
        return weight;
      }
      int count = listed.load(cell - terms);
      for (int from = 0, to; from < count; from = to) {
        to = listed.endOfRun(from);
        sum.addAll(
            terms,
            listed.groups(),
            from,
            to,
            ((long) listed.weight(from) >> shift) * members,
            whole);
      }
      long inner = (long) weights.rest(cell - terms) >> shift;
      if (!weights.isCrowded(cell - terms)) {
        sum.add(cell, inner * members, whole);
      }
      return inner;
    }
  }
}
