package kith.profile.measure;

/**
 * Finds set bits by De Bruijn multiplication. The JDK's method is quick only once fully optimised.
 */
final class Lanes {
  private static final long SEQUENCE = 0x03F79D71B4CB0A89L;
  private static final byte[] POSITIONS = new byte[Long.SIZE];

  static {
    for (int bit = 0; bit < Long.SIZE; bit++) {
      POSITIONS[(int) ((SEQUENCE << bit) >>> 58)] = (byte) bit;
    }
  }

  private Lanes() {}

  /** The position of the lowest set bit of a mask that is not 0. */
  static int lowest(long mask) {
    return POSITIONS[(int) (((mask & -mask) * SEQUENCE) >>> 58)];
  }
}
