package kith.cluster.tally;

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

  public Cells(Groups groups, IntegerWeights integers) {
    weights = groups.weights(probability -> (double) integers.of(probability));
    terms = weights.groupsOfTerm().count();
    termsOfGroup = weights.groupsOfTerm().transpose(groups.count());
  }

  public int count() {
    return terms + termsOfGroup.count();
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

    /** Returns what one member's own label counts in the sum. */
    public long addTo(TallySum sum, int group, boolean whole) {
      long inner = 0;
      for (int i = termsOfGroup.start(group), end = termsOfGroup.end(group); i < end; i++) {
        long weight = (long) weights.coefficient(termsOfGroup.at(i));
        sum.add(termsOfGroup.at(i), weight, whole);
        inner += weight;
      }
      for (int i = listed.load(group) - 1; i >= 0; i--) {
        long weight = (long) listed.weight(i);
        sum.add(terms + listed.group(i), weight, whole);
        inner += listed.group(i) == group ? weight : 0;
      }
      return inner;
    }
  }
}
