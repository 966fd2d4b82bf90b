package kith.core.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Iterator;
import java.util.List;
import kith.core.collect.Bytes;
import kith.core.collect.TextList;

/** Reads what a {@link Packer} wrote, across as many blocks as its supplier has. */
public final class Unpacker {
  /** Gives the blocks one by one. No record spans two. */
  public interface Blocks {
    /** Points {@code block} at the next one, or returns false. */
    boolean next(Bytes block);
  }

  private final Blocks blocks;
  private final Bytes current = new Bytes();
  private byte[] block = current.array();
  private int position;
  private int end;

  public Unpacker(Blocks blocks) {
    this.blocks = blocks;
  }

  /** Reads these blocks one after another. */
  public static Unpacker of(List<byte[]> blocks) {
    Iterator<byte[]> rest = blocks.iterator();
    return new Unpacker(block -> {
      if (!rest.hasNext()) {
        return false;
      }
      byte[] next = rest.next();
      block.view(next, 0, next.length);
      return true;
    });
  }

  /** Reads one block. */
  public static Unpacker of(Bytes only) {
    Unpacker records = new Unpacker(block -> false);
    records.block = only.array();
    records.position = only.offset();
    records.end = only.offset() + only.length();
    return records;
  }

  /** Call this before each record. It ends the life of the texts read so far. */
  public boolean hasNext() {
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
    byte[] bytes = block;
    int at = position;
    position = at + 4;
    return (bytes[at] & 0xFF)
        | (bytes[at + 1] & 0xFF) << 8
        | (bytes[at + 2] & 0xFF) << 16
        | bytes[at + 3] << 24;
  }

  /** Short enough for the quick compiler to inline. */
  public int getSmall() {
    int first = block[position++];
    return first >= 0 ? first : getRestOfSmall(first);
  }

  private int getRestOfSmall(int first) {
    byte[] bytes = block;
    int value = first & 0x7F;
    for (int shift = 7, at = position; ; shift += 7) {
      byte next = bytes[at++];
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        position = at;
        return value;
      }
    }
  }

  public long getLong() {
    return Integer.toUnsignedLong(getInt()) | (long) getInt() << 32;
  }

  public long getRound() {
    int zeros = getSmall();
    return zeros == 64 ? getLong() : (long) getSmall() << zeros;
  }

  public long[] getLongs() {
    long[] values = new long[getSmall()];
    for (int i = 0; i < values.length; i++) {
      values[i] = getLong();
    }
    return values;
  }

  public int[] getSmalls() {
    int[] values = new int[getSmall()];
    for (int i = 0; i < values.length; i++) {
      values[i] = getSmall();
    }
    return values;
  }

  public boolean getFlag() {
    return getSmall() == 1;
  }

  public double getDouble() {
    return Double.longBitsToDouble(getLong());
  }

  public double getWeight() {
    return getSmall() == 1 ? 1 : getDouble();
  }

  public double getOftenZero() {
    return getFlag() ? getDouble() : 0;
  }

  /** Points {@code view} at the next text. */
  @CanIgnoreReturnValue
  public Bytes getText(Bytes view) {
    return getRaw(view, getSmall());
  }

  /** In Avro's binary encoding, where a double is as here. */
  public int getAvroInt() {
    int zigzag = getSmall();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  public void getAvroString(Bytes view) {
    getRaw(view, getAvroInt());
  }

  public void skip(int bytes) {
    position += bytes;
  }

  @CanIgnoreReturnValue
  private Bytes getRaw(Bytes view, int length) {
    position += length;
    return view.view(block, position - length, length);
  }

  /** Fills {@code texts} with the next list. */
  public void getTexts(TextList texts) {
    texts.clear();
    Bytes text = new Bytes();
    for (int left = getSmall(); left > 0; left--) {
      texts.add(getText(text));
    }
  }
}
