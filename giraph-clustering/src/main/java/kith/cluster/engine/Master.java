package kith.cluster.engine;

import java.io.Serializable;

/** What an algorithm's master does between two supersteps. It keeps no state of its own. */
public interface Master extends Serializable {
  /** Reads what the slices have sent to the master, and answers {@link Mailbox#toAll} of them. */
  void answer(Mailbox mail);
}
