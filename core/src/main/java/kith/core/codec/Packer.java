package kith.core.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;
import kith.core.collect.Bytes;
import kith.core.collect.TextList;

/** Appends the fields of records to a block of bytes. {@link Unpacker} reads them back. */
public final class Packer {

  private byte[] block = new byte[64];
  private int size;

  @CanIgnoreReturnValue
  public Packer putByte(int value) {
    reserve(1);
    block[size++] = (byte) value;
    return this;
  }

  /** Any int, in four bytes. A VarHandle would cost the quick compiler more than it saves. */
  @CanIgnoreReturnValue
  public Packer putInt(int value) {
    reserve(4);
    byte[] bytes = block;
    int at = size;
    bytes[at] = (byte) value;
    bytes[at + 1] = (byte) (value >> 8);
    bytes[at + 2] = (byte) (value >> 16);
    bytes[at + 3] = (byte) (value >> 24);
    size = at + 4;
    return this;
  }

  /** Any int, in one byte if it is from 0 to 127. */
  @CanIgnoreReturnValue
  public Packer putSmall(int value) {
    reserve(5);
    byte[] bytes = block;
    int at = size;
    for (; (value & ~0x7F) != 0; value >>>= 7) {
      bytes[at++] = (byte) (value | 0x80);
    }
    bytes[at] = (byte) value;
    size = at + 1;
    return this;
  }

  @CanIgnoreReturnValue
  public Packer putLong(long value) {
    return putInt((int) value).putInt((int) (value >> 32));
  }

  /** Any long, without the zero bits at its end: in two bytes if it is a power of two. */
  @CanIgnoreReturnValue
  public Packer putRound(long value) {
    int zeros = Long.numberOfTrailingZeros(value) & 63;
    long rest = value >>> zeros;
    return rest >>> 31 == 0 ? putByte(zeros).putSmall((int) rest) : putByte(64).putLong(value);
  }

  /** An array, behind its length. */
  @CanIgnoreReturnValue
  public Packer putLongs(long[] values) {
    putSmall(values.length);
    for (long value : values) {
      putLong(value);
    }
    return this;
  }

  /** An array, behind its length. */
  @CanIgnoreReturnValue
  public Packer putSmalls(int[] values) {
    putSmall(values.length);
    for (int value : values) {
      putSmall(value);
    }
    return this;
  }

  @CanIgnoreReturnValue
  public Packer putFlag(boolean value) {
    return putByte(value ? 1 : 0);
  }

  @CanIgnoreReturnValue
  public Packer putDouble(double value) {
    return putLong(Double.doubleToRawLongBits(value));
  }

  /** Any double, in one byte if it is 1, as most weights are. */
  @CanIgnoreReturnValue
  public Packer putWeight(double value) {
    return value == 1 ? putSmall(1) : putSmall(0).putDouble(value);
  }

  /** Any double, in one byte if it is 0. */
  @CanIgnoreReturnValue
  public Packer putOftenZero(double value) {
    return value == 0 ? putFlag(false) : putFlag(true).putDouble(value);
  }

  @CanIgnoreReturnValue
  public Packer putText(Bytes text) {
    return putSmall(text.length()).putRaw(text);
  }

  /** A list, behind its length. */
  @CanIgnoreReturnValue
  public Packer putTexts(TextList texts) {
    putSmall(texts.size());
    Bytes text = new Bytes();
    for (int i = 0; i < texts.size(); i++) {
      putText(texts.get(i, text));
    }
    return this;
  }

  /** Bytes without their length. */
  @CanIgnoreReturnValue
  public Packer putRaw(Bytes bytes) {
    reserve(bytes.length());
    System.arraycopy(bytes.array(), bytes.offset(), block, size, bytes.length());
    size += bytes.length();
    return this;
  }

  /** Points {@code view} at all that was packed. */
  @CanIgnoreReturnValue
  public Bytes packed(Bytes view) {
    return view.view(block, 0, size);
  }

  public byte[] toArray() {
    return Arrays.copyOf(block, size);
  }

  public int size() {
    return size;
  }

  @CanIgnoreReturnValue
  public Packer clear() {
    size = 0;
    return this;
  }

  /** Short enough for the quick compiler to inline. */
  private void reserve(int bytes) {
    if (size + bytes > block.length) {
      grow(bytes);
    }
  }

  private void grow(int bytes) {
    block = ByteArrays.grow(block, size + bytes, size);
  }
}
