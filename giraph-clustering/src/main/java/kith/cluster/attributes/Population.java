package kith.cluster.attributes;

import static com.google.common.base.Preconditions.checkState;

import java.io.Serializable;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;

/**
 * The values of all linked customers: what chance would give a community.
 *
 * @param unlistedHolders how many are taken to hold a value that is too rare for {@code everyone}
 *     to list
 */
record Population(ValueCounts everyone, int unlistedHolders) implements Serializable {
  /** Rarer values count as if they were as common as the last of these. */
  private static final int LISTED_VALUES = 1 << 14;

  private static final double FAMILY_CLOSE_KNIT = 0.75;

  /**
   * Counts the population in two more supersteps: the first slice adds up all slices' counts, and
   * tells them the sum.
   */
  static Phase<Population> count(long[][] values, Mailbox mail) {
    ValueCounts own = new ValueCounts();
    for (long[] ofCustomer : values) {
      if (ofCustomer.length > 0) {
        own.count(ofCustomer, 1);
      }
    }
    Census.send(mail.to(0, Census.CHANNEL), own, Integer.MAX_VALUE);
    return (graph, nextMail) -> addUp(nextMail);
  }

  private static Phase<Population> addUp(Mailbox mail) {
    Census part = new Census(mail);
    if (part.next()) {
      ValueCounts everyone = new ValueCounts();
      do {
        everyone.add(part.counts);
      } while (part.next());
      Census.send(mail.toAll(Census.CHANNEL), everyone, LISTED_VALUES);
    }
    return (graph, nextMail) -> {
      Census sum = new Census(nextMail);
      checkState(sum.next(), "the first slice sent no sum");
      return new Phase.Done<>(new Population(sum.counts, sum.counts.fewestHolders()));
    };
  }

  /** The share of the customers who hold a value. It is above 0 and below 1. */
  double share(long value) {
    return Math.max(everyone.holders(value), unlistedHolders) / (everyone.size() + 1.0);
  }

  /**
   * Whether a community is more than chance. Any network has chains of neighbours who happen to be
   * alike, but those are loose. So the evidence counts by how close-knit the community is, and must
   * beat the odds of one lucky start among all customers.
   *
   * <p>A family, or any circle in a tiny network, is too small for evidence. It stands if it is
   * close-knit and its members reach the threshold of the similarity index.
   */
  boolean isBeyondChance(ValueCounts community, double closeKnit, double threshold) {
    double dice = 2 * community.cohesion() / (1 + community.cohesion());
    return (closeKnit >= FAMILY_CLOSE_KNIT && dice >= threshold)
        || community.evidence(this) * closeKnit > StrictMath.log(everyone.size());
  }

  /** The values of one slice's customers or, on the way back, of everyone. */
  private static final class Census extends WireRecord {
    static final Channel CHANNEL = Channel.of(Census.class);

    ValueCounts counts = new ValueCounts();

    Census(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Packer to, ValueCounts counts, int mostValues) {
      counts.write(to, mostValues);
    }

    @Override
    protected void read(Unpacker in) {
      counts = ValueCounts.read(in);
    }
  }
}
