package kith.core.network;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import kith.core.collect.IntLists;

/**
 * The weights that big keys give, as a signed sum of cliques. Two customers weigh the coefficients
 * of the terms that both their groups are in, unless {@link Listed} names the pair of groups.
 *
 * <p>The weight may be any function of the probability. A term's coefficient is the Möbius
 * transform of that function over the subsets of its keys.
 */
public final class GroupWeights {
  private final Groups groups;
  private final CliqueTerms structure;
  private final DoubleUnaryOperator weightOf;
  private final CliqueTerms.Sum terms;

  private final double[] rests;

  GroupWeights(Groups groups, CliqueTerms structure, DoubleUnaryOperator weightOf) {
    this.groups = groups;
    this.structure = structure;
    this.weightOf = weightOf;
    terms = structure.sum(new Transform());
    rests = new double[groups.count()];
    Arrays.setAll(rests, this::inner);
    IntLists held = terms.nodes();
    for (int term = 0; term < held.count(); term++) {
      for (int i = held.start(term); i < held.end(term); i++) {
        rests[held.at(i)] -= terms.coefficients()[term];
      }
    }
  }

  /** Keeps the probability of each subset of the current keys, at the bits of those keys. */
  private final class Transform implements CliqueTerms.Coefficient {
    private final int[] links = new int[CliqueTerms.MAX_CLIQUES];
    private double[] probabilities = {0};
    private final double[] coefficients = new double[CliqueTerms.MAX_CLIQUES + 1];

    @Override
    public double of(int size, int key) {
      int bit = 1 << (size - 1);
      probabilities = DoubleArrays.grow(probabilities, 2 * bit);
      links[size - 1] = groups.link(key);
      int sameLink = 0;
      for (int i = 0; i < size - 1; i++) {
        sameLink |= links[i] == groups.link(key) ? 1 << i : 0;
      }
      double sum = -coefficients[size - 1];
      for (int subset = 0; subset < bit; subset++) {
        double p = probabilities[subset];
        p = (subset & sameLink) != 0 ? p : EdgeWeights.withLink(p, groups.keyProbability(key));
        probabilities[subset | bit] = p;
        sum += Integer.bitCount(subset ^ (bit - 1)) % 2 == 0 ? weight(p) : -weight(p);
      }
      coefficients[size] = sum;
      return sum;
    }
  }

  private double weight(double probability) {
    return probability == 0 ? 0 : weightOf.applyAsDouble(probability);
  }

  /** The weight between two members of one group. */
  public double inner(int group) {
    return weight(groups.innerProbability(group));
  }

  /** What a group's terms lack of the weight within it. */
  public double rest(int group) {
    return rests[group];
  }

  /** Whether a group has too many keys to be in any term. */
  public boolean isCrowded(int group) {
    return structure.isCrowded(group);
  }

  public IntLists groupsOfTerm() {
    return terms.nodes();
  }

  public double coefficient(int term) {
    return terms.coefficients()[term];
  }

  /** For each group, the sum over all groups of their mass times the weight towards them. */
  public double[] sums(IntToDoubleFunction mass) {
    return sums(mass, 0, 1);
  }

  /** The same for every {@code stride}-th group, from {@code first} on. */
  private double[] sums(IntToDoubleFunction mass, int first, int stride) {
    double[] masses = IntStream.range(0, groups.count()).mapToDouble(mass).toArray();
    double[] sums = new double[masses.length];
    IntLists held = terms.nodes();
    for (int term = 0; term < held.count(); term++) {
      double total = 0;
      for (int i = held.start(term); i < held.end(term); i++) {
        total += masses[held.at(i)];
      }
      for (int i = held.start(term); i < held.end(term); i++) {
        sums[held.at(i)] += coefficient(term) * total;
      }
    }
    Listed listed = new Listed();
    for (int group = first; group < sums.length; group += stride) {
      int count = listed.load(group);
      int[] others = listed.groups();
      for (int from = 0, to; from < count; from = to) {
        to = listed.endOfRun(from);
        double total = 0;
        for (int i = from; i < to; i++) {
          total += masses[others[i]];
        }
        sums[group] += listed.weight(from) * total;
      }
      sums[group] += isCrowded(group) ? 0 : rests[group] * masses[group];
    }
    return sums;
  }

  /** About the steps that listing the neighbours of all groups takes. */
  public long listingCost() {
    IntLists crowded = structure.crowdedOfClique();
    return IntStream.range(0, crowded.count())
        .mapToLong(key -> 2L * crowded.size(key) * groups.groupsOfKey().size(key))
        .sum();
  }

  /** Whether {@link Listed} names any other group for this one. */
  public boolean listsOthers(int group) {
    IntLists keys = groups.keysOfGroup();
    boolean any = false;
    for (int i = keys.start(group); i < keys.end(group); i++) {
      any |= structure.crowdedOfClique().size(keys.at(i)) > 0;
    }
    return any;
  }

  /** One task's share of the weight over all ordered pairs of customers. */
  public double total(int share, int shares) {
    double[] sums = sums(groups::size, share, shares);
    double total = 0;
    for (int group = share; group < sums.length; group += shares) {
      total += groups.size(group) * (sums[group] - inner(group));
    }
    return total;
  }

  /**
   * Scratch space that lists, for one group at a time, the pairs of groups of which one or both are
   * crowded.
   */
  public final class Listed {
    private final EdgeWeights near =
        new EdgeWeights(structure.crowdedOfClique().total() > 0 ? groups.count() : 0);

    /** Returns how many groups there are. A crowded group is among its own. */
    public int load(int group) {
      near.clear();
      if (structure.crowdedOfClique().total() > 0) {
        groups.addNeighbours(
            group, isCrowded(group) ? groups.groupsOfKey() : structure.crowdedOfClique(), near);
      }
      return near.usedCount();
    }

    /** For hot loops. Do not change them. */
    public int[] groups() {
      return near.used();
    }

    /** The groups from the i-th up to this one have the same weight. */
    public int endOfRun(int i) {
      return near.endOfRun(i);
    }

    public double weight(int i) {
      return GroupWeights.this.weight(near.get(near.used()[i]));
    }
  }
}
