package kith.cluster.swarm;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.io.Serializable;

/** One customer in flight. */
final class Particle implements Serializable {
  private static final long serialVersionUID = 1;

  final int customer;
  final long[] values;

  /** Where it is and how it moves, as a {@link Flock} stores that. Its first number is its x. */
  double[] state = DoubleArrays.EMPTY_ARRAY;

  /** The greatest similarity to any particle that it has met on this island. */
  double fitness;

  /** Its similarity string: what it shares with that particle, if they were alike; else empty. */
  long[] string;

  Particle(int customer, long[] values, long[] string) {
    this.customer = customer;
    this.values = values;
    this.string = string;
  }
}
