package kith.cluster.engine;

import java.io.IOException;
import java.io.Serializable;

/**
 * A part of one slice's program that takes one or more supersteps and ends with a result. It holds
 * the slice's state between them. An algorithm is a sequence of phases, joined by {@link #then}.
 *
 * <p>Every slice is always in the same phase, because each moves on only on news that all have got.
 */
public interface Phase<R> extends Serializable {
  /**
   * Runs one superstep, and returns the phase for the next: often itself, and at last {@link Done}.
   */
  Phase<R> step(WorkerGraph graph, Mailbox mail) throws IOException;

  /** This phase and then another, which starts in the superstep in which this one ends. */
  default <S> Phase<S> then(Next<R, S> next) {
    return (graph, mail) -> {
      return step(graph, mail).thenNow(graph, mail, next);
    };
  }

  /** As {@link #then}, but if this phase has ended already the next starts at once. */
  default <S> Phase<S> thenNow(WorkerGraph graph, Mailbox mail, Next<R, S> next)
      throws IOException {
    return this instanceof Done<R> done ? next.start(done.result(), graph, mail) : then(next);
  }

  /** Starts a phase from the result of the one before. It may already send mail. */
  interface Next<R, S> extends Serializable {
    Phase<S> start(R result, WorkerGraph graph, Mailbox mail) throws IOException;
  }

  /** A phase that has ended. */
  record Done<R>(R result) implements Phase<R> {
    @Override
    public Phase<R> step(WorkerGraph graph, Mailbox mail) {
      return this;
    }
  }
}
