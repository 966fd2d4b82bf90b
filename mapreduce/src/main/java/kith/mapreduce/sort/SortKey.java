package kith.mapreduce.sort;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;

/** Builds bytes that sort as their fields do, the first field first. */
public final class SortKey {
  private final Packer bytes = new Packer();

  /** Not below 0. */
  @CanIgnoreReturnValue
  public SortKey rising(long number) {
    bytes.putLong(Long.reverseBytes(number));
    return this;
  }

  /** Not below 0. The bits of such doubles rise with them. */
  @CanIgnoreReturnValue
  public SortKey falling(double number) {
    return rising(Long.MAX_VALUE - Double.doubleToLongBits(number));
  }

  /** A text has to be the last field. */
  public Bytes endWith(String text) {
    return bytes.putRaw(Bytes.of(text)).packed(new Bytes());
  }
}
