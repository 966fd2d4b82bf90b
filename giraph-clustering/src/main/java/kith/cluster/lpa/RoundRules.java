package kith.cluster.lpa;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.Serializable;
import kith.core.Seeds;

/**
 * The rules of one round. All customers decide at once, which left alone would make pairs swap
 * their labels for ever. So each round ranks the labels and allows only some moves. The rules look
 * at labels alone, so twins always move together and no result depends on the slices.
 */
record RoundRules(long seed, int number, boolean breaksTies) implements Serializable {
  /** At first only ordinary edges count, so that families form before big keys pull at them. */
  private static final int WITHOUT_GROUPS = 4;

  /** Ties are broken anew again and again, which lets small labels merge on sparse graphs. */
  private static final int MAX_WITH_TIES = 40;

  /** Breaking ties anew stops early once less than this share of the customers is tied. */
  private static final double FEW_TIES = 0.005;

  /** A ranking lasts long enough for a label to cross a stretch of ties. */
  private static final int ROUNDS_PER_RANKING = 4;

  /** At the start all is tied, and one shared ranking would let its top label flood the graph. */
  private static final int WITH_OWN_RANKINGS = 2;

  /** Until the labels under big keys have thinned out, a customer looks only at their leaders. */
  private static final int WITH_LEADERS_ONLY = WITHOUT_GROUPS + 4;

  /** The quick rules settle most networks before this, but only the careful ones must. */
  private static final int QUICK = MAX_WITH_TIES + 30;

  /** A large label may creep on for long, so quick rounds outnumber careful ones until this. */
  private static final int MOSTLY_QUICK = 2000;

  /** In this round {@link Followers} catch up, and again whenever the rounds have doubled. */
  private static final int FIRST_CATCH_UP = MAX_WITH_TIES + 8;

  private static final int CYCLE = 40;
  private static final int CAREFUL_IN_CYCLE = 8;

  static RoundRules first(long seed) {
    return new RoundRules(seed, 0, true);
  }

  RoundRules next(double tiedShare) {
    return new RoundRules(
        seed,
        number + 1,
        breaksTies && number + 1 < MAX_WITH_TIES && (!countsGroups() || tiedShare >= FEW_TIES));
  }

  RoundRules lastWithoutGroups() {
    return new RoundRules(seed, WITHOUT_GROUPS - 1, true);
  }

  boolean countsGroups() {
    return number >= WITHOUT_GROUPS;
  }

  boolean isLastWithoutGroups() {
    return number == WITHOUT_GROUPS - 1;
  }

  private boolean isCareful() {
    return number >= MOSTLY_QUICK
        || (number >= QUICK && (number - QUICK) % CYCLE < CAREFUL_IN_CYCLE);
  }

  boolean isCatchUp() {
    return number < MOSTLY_QUICK
        && number % FIRST_CATCH_UP == 0
        && Integer.bitCount(number / FIRST_CATCH_UP) == 1;
  }

  boolean mayOverlookLabels() {
    return number < WITH_LEADERS_ONLY;
  }

  /** Ranks the labels for a customer who holds {@code own}; see {@link #beats}. */
  long ranking(int own) {
    return number < WITH_OWN_RANKINGS ? Seeds.mix(seed + number, own) : sharedRanking();
  }

  long sharedRanking() {
    return Seeds.mix(seed, isCareful() ? number : number / ROUNDS_PER_RANKING);
  }

  /** Among labels of equal weight, the one of the highest rank is preferred. */
  static boolean beats(long ranking, long score, int label, long otherScore, int other) {
    return score > otherScore
        || (score == otherScore && score > 0 && rank(ranking, label) > rank(ranking, other));
  }

  /** No two are equal. */
  private static long rank(long ranking, int label) {
    return HashCommon.murmurHash3(ranking + label);
  }

  /** Whether a customer may take a label that is heavier than its own or has won a tie. */
  boolean allows(int from, int to) {
    long ranking = sharedRanking();
    if (isCareful()) {
      // Half the labels only lose members and the rest only win them. Nobody then leaves a label
      // that others are joining, so the weight within labels rises with every move and must stop.
      return (rank(ranking, from) & 1) == 0 && (rank(ranking, to) & 1) == 1;
    }
    // Every other round allows only moves up the ranking, which breaks any swap.
    return number % 2 == 1 || rank(ranking, to) > rank(ranking, from);
  }
}
