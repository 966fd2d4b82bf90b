package kith.cluster.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;

/** A growing list of pairs of a customer and a label. */
public final class Assignments implements Serializable {
  private static final long serialVersionUID = 1;

  private final IntArrayList pairs = new IntArrayList();

  public void add(int customer, int label) {
    pairs.add(customer);
    pairs.add(label);
  }

  public int size() {
    return pairs.size() / 2;
  }

  public int customer(int i) {
    return pairs.getInt(2 * i);
  }

  public int label(int i) {
    return pairs.getInt(2 * i + 1);
  }
}
