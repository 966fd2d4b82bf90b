package kith.core.job;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;

/** Reads what a {@link Packer} wrote, across as many blocks as its supplier has. */
public final class Unpacker {
  /** Gives the blocks one by one. No record spans two. */
  interface Blocks {
    /** Points {@code block} at the next one, or returns false. */
    boolean next(Bytes block) throws IOException;
  }

  private final Blocks blocks;
  private final Bytes current = new Bytes();
  private byte[] block = current.array();
  private int position;
  private int end;

  Unpacker(Blocks blocks) {
    this.blocks = blocks;
  }

  /** Call this before each record. It ends the life of the texts read so far. */
  public boolean hasNext() throws IOException {
    while (position == end) {
      if (!blocks.next(current)) {
        return false;
      }
      block = current.array();
      position = current.offset();
      end = position + current.length();
    }
    return true;
  }

  public int getInt() {
    int at = position;
    position += 4;
    return (block[at] & 0xFF)
        | (block[at + 1] & 0xFF) << 8
        | (block[at + 2] & 0xFF) << 16
        | block[at + 3] << 24;
  }

  public int getSmall() {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = block[position++];
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  public long getLong() {
    return Integer.toUnsignedLong(getInt()) | (long) getInt() << 32;
  }

  public double getDouble() {
    return Double.longBitsToDouble(getLong());
  }

  public double getWeight() {
    return getSmall() == 1 ? 1 : getDouble();
  }

  /** Points {@code view} at the next text. */
  @CanIgnoreReturnValue
  public Bytes getText(Bytes view) {
    int length = getSmall();
    position += length;
    return view.view(block, position - length, length);
  }
}
