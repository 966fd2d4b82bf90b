package kith.core.network;

import java.io.Serializable;

/** How many communities there are of one size. */
public record SizeCount(int size, int count) implements Serializable {
  /** The members of all these communities. */
  public long members() {
    return (long) size * count;
  }
}
