package kith.profile.leads;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Serializable;

/** The leads that pictures of communities mark, by their customers' numbers. */
public final class ShownLeads implements Serializable {
  private static final long serialVersionUID = 1;

  /** The report lists so many leads. */
  static final int NAMED = 100;

  private static final int MOST = 100_000;

  private final Int2IntOpenHashMap ranks = new Int2IntOpenHashMap();

  /** The first leads are marked, and the likely ones. */
  public static boolean marks(long rank, double score) {
    return rank <= NAMED || (score >= Lead.LIKELY && rank <= MOST);
  }

  void offer(int customer, long rank, double score) {
    if (marks(rank, score)) {
      ranks.put(customer, (int) rank);
    }
  }

  void addAll(ShownLeads others) {
    ranks.putAll(others.ranks);
  }

  /** 0 for a customer who is not marked. */
  public int rankOf(int customer) {
    return ranks.get(customer);
  }

  public boolean isNamed(int customer) {
    return rankOf(customer) > 0 && rankOf(customer) <= NAMED;
  }
}
