package kith.cluster.bsp;

import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A way to find communities, with its settings. Its {@code toString} identifies them. */
public interface Algorithm extends Serializable {
  /** The name that {@code --algorithm} takes. */
  String name();

  /** What a slice keeps of a kept ordinary edge; 0 to leave the edge out. */
  long edgeValue(World world, double probability, double groupProbability);

  /** Null if the slices need no master. */
  default @Nullable Master master() {
    return null;
  }

  /** Takes the first step on a loaded slice, and returns the phase for the next. */
  Phase start(World world, Slice slice, Post post) throws IOException;
}
