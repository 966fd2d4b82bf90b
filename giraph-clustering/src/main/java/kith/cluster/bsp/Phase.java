package kith.cluster.bsp;

import java.io.IOException;
import java.io.Serializable;

/**
 * The state of one slice's program between two supersteps. Every slice is always in the same kind
 * of phase, because each moves on only on news that all of them got.
 */
public interface Phase extends Serializable {
  /** Runs one superstep, and returns the phase for the next: often itself. */
  Phase step(World world, Post post) throws IOException;
}
