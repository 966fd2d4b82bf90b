package kith.cluster.swarm;

import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One customer in flight. */
final class Particle implements Serializable {
  /** How many strings a particle remembers. */
  static final int MEMORY = 2;

  private static final long serialVersionUID = 1;

  final int customer;
  final long[] values;
  double x;
  double y;
  double velocityX;
  double velocityY;

  /** The greatest similarity to any particle met, and where that was. */
  double fitness;

  double bestX;
  double bestY;

  final List<long[]> strings = new ArrayList<>(0);
  private final int[] votes = new int[MEMORY];

  Particle(int customer, long[] values) {
    this.customer = customer;
    this.values = values;
  }

  /** Keeps the strings that come up most often, by the counters of Misra and Gries. */
  void remember(long[] string) {
    for (int i = 0; i < strings.size(); i++) {
      if (Arrays.equals(strings.get(i), string)) {
        votes[i]++;
        return;
      }
    }
    if (strings.size() < MEMORY) {
      votes[strings.size()] = 1;
      strings.add(string);
      return;
    }
    int weakest = Ints.lastIndexOf(votes, Ints.min(votes));
    if (--votes[weakest] == 0) {
      strings.set(weakest, string);
      votes[weakest] = 1;
    }
  }

  void write(IntArrayList records) {
    records.add(customer);
    Records.add(records, values);
    records.add(strings.size());
    strings.forEach(string -> Records.add(records, string));
  }

  static Particle read(Records records) {
    Particle particle = new Particle(records.nextInt(), records.nextValues());
    for (int left = records.nextInt(); left > 0; left--) {
      particle.remember(records.nextValues());
    }
    return particle;
  }
}
