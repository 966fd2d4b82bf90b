package kith.core.network;

import java.io.Serializable;
import java.util.List;

/** Cuts the customers' numbers, 0 to {@code customers() - 1}, into ranges: one per set of files. */
public final class Parts implements Serializable {
  private static final long serialVersionUID = 1;

  private final int[] starts;

  public Parts(List<Integer> sizes) {
    starts = new int[sizes.size() + 1];
    for (int part = 0; part < sizes.size(); part++) {
      starts[part + 1] = Math.addExact(starts[part], sizes.get(part));
    }
  }

  public int count() {
    return starts.length - 1;
  }

  public int customers() {
    return starts[count()];
  }

  public int start(int part) {
    return starts[part];
  }

  public int size(int part) {
    return starts[part + 1] - starts[part];
  }

  /** The part that holds a customer. */
  public int of(int customer) {
    int low = 0;
    for (int width = count(); width > 1; ) {
      int half = width >>> 1;
      low += starts[low + half] <= customer ? half : 0;
      width -= half;
    }
    return low;
  }
}
