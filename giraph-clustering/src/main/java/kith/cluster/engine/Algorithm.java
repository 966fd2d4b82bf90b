package kith.cluster.engine;

import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A way to find communities, with its settings. */
public interface Algorithm extends Serializable {
  /** The name that {@code --algorithm} takes. */
  String name();

  /** What to tell a user for whom it has found no community, although the network has edges. */
  String adviceIfNone();

  /** What a slice keeps of an ordinary edge that is heavy enough; 0 to leave the edge out. */
  long edgeValue(WorkerGraph graph, double probability, double groupProbability);

  /** Null if the slices need no master. */
  default @Nullable Master master() {
    return null;
  }

  /** Takes the first step on a loaded slice, and returns all the phases that follow. */
  Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) throws IOException;

  /** The whole program of one slice, before its first superstep. */
  default Phase<Memberships> program(int part) {
    return new Loading(this, part).then(this::start);
  }
}
