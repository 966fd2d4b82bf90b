package kith.core.collect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import org.apache.avro.util.Utf8;

/** A movable view of part of a byte array, so that hot loops handle text without allocating. */
public final class Bytes {
  private byte[] array = new byte[0];
  private int offset;
  private int length;

  public static Bytes of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public static Bytes of(byte[] bytes) {
    return new Bytes().view(bytes, 0, bytes.length);
  }

  public byte[] copy() {
    return Arrays.copyOfRange(array, offset, offset + length);
  }

  /** The same bytes in an array of their own. */
  public Bytes detach() {
    return of(copy());
  }

  @CanIgnoreReturnValue
  public Bytes view(byte[] array, int offset, int length) {
    this.array = array;
    this.offset = offset;
    this.length = length;
    return this;
  }

  @CanIgnoreReturnValue
  public Bytes view(Utf8 text) {
    return view(text.getBytes(), 0, text.getByteLength());
  }

  public byte[] array() {
    return array;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  public int at(int index) {
    return array[offset + index] & 0xFF;
  }

  /**
   * The same on every machine and in every release. It only spreads and orders, never identifies.
   */
  public long hash() {
    return Hashing.farmHashFingerprint64().hashBytes(array, offset, length).asLong();
  }

  /** For UTF-8, the order of the code points. */
  public int compare(Bytes other) {
    return Arrays.compareUnsigned(
        array, offset, offset + length, other.array, other.offset, other.offset + other.length);
  }

  /** Copies these bytes into an Avro string. */
  public void copyTo(Utf8 text) {
    text.setByteLength(length);
    System.arraycopy(array, offset, text.getBytes(), 0, length);
  }

  @Override
  public String toString() {
    return new String(array, offset, length, UTF_8);
  }
}
