package kith.core.collect;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.Serializable;
import java.util.Arrays;

/** A growing list of byte strings in one array. */
public final class TextList implements Serializable {
  private static final long serialVersionUID = 1;

  private byte[] bytes = new byte[256];
  private int[] starts = new int[32];
  private int size;

  /** Copies the text in, and returns its position. */
  @CanIgnoreReturnValue
  public int add(Bytes text) {
    int start = starts[size];
    if (text.length() > bytes.length - start) {
      grow((long) start + text.length());
    }
    starts = IntArrays.grow(starts, size + 2);
    System.arraycopy(text.array(), text.offset(), bytes, start, text.length());
    starts[size + 1] = start + text.length();
    return size++;
  }

  private void grow(long length) {
    checkState(
        length <= it.unimi.dsi.fastutil.Arrays.MAX_ARRAY_SIZE,
        "one task got over 2 GB of ids or keys; spread them with a higher -D kith.tasks");
    bytes = ByteArrays.grow(bytes, (int) length);
  }

  /** Points {@code view} at one text. It is valid until the list is cleared. */
  @CanIgnoreReturnValue
  public Bytes get(int index, Bytes view) {
    return view.view(bytes, starts[index], starts[index + 1] - starts[index]);
  }

  public String string(int index) {
    return get(index, new Bytes()).toString();
  }

  public boolean matches(int index, Bytes text) {
    int start = starts[index];
    int length = text.length();
    if (starts[index + 1] - start != length) {
      return false;
    }
    // Ids and keys are short, and the quick compiler makes several calls of Arrays.equals.
    byte[] own = bytes;
    byte[] other = text.array();
    int differing = 0;
    for (int i = 0, offset = text.offset(); i < length; i++) {
      differing |= own[start + i] ^ other[offset + i];
    }
    return differing == 0;
  }

  public int compare(int a, int b) {
    return Arrays.compareUnsigned(bytes, starts[a], starts[a + 1], bytes, starts[b], starts[b + 1]);
  }

  /** These positions in the order of their texts, one for each text. It may reuse the array. */
  public int[] sortedDistinct(int[] positions) {
    if (positions.length < 2) {
      return positions;
    }
    IntArrays.quickSort(positions, this::compare);
    int distinct = 1;
    for (int i = 1; i < positions.length; i++) {
      positions[distinct] = positions[i];
      distinct += compare(positions[i], positions[distinct - 1]) == 0 ? 0 : 1;
    }
    return IntArrays.trim(positions, distinct);
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }
}
