package kith.link.match.model;

import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import kith.link.match.compare.CleanRecord;
import kith.link.match.compare.Value;

/**
 * The keys of some records under a list of rules. Each part is hashed once, however many rules have
 * it. A key is the sum of its parts' hashes, so swapped names get the same one. Keys that collide
 * cost only a needless comparison.
 */
public final class BlockingKeys {
  /** Of a longer text only so many words make keys. */
  private static final int MAX_WORDS = 4;

  private final BlockingRule.Part[] parts;

  /** For each rule, the places of its parts in {@link #parts}; the second is -1 if it has one. */
  private final int[] firstParts;

  private final int[] secondParts;
  private final long[] keys = new long[MAX_WORDS * MAX_WORDS];
  private long[] hashes = new long[64];

  /** Where the hashes of each part of each record start. */
  private int[] starts = new int[64];

  private int lists;

  public BlockingKeys(List<BlockingRule> rules) {
    List<BlockingRule.Part> all =
        rules.stream().flatMap(rule -> rule.parts().stream()).distinct().toList();
    parts = all.toArray(BlockingRule.Part[]::new);
    firstParts = rules.stream().mapToInt(rule -> all.indexOf(rule.parts().get(0))).toArray();
    secondParts =
        rules.stream()
            .mapToInt(rule -> rule.parts().size() == 1 ? -1 : all.indexOf(rule.parts().get(1)))
            .toArray();
  }

  public void clear() {
    lists = 0;
  }

  /** Records are numbered from 0 as they are added. */
  public void add(CleanRecord record) {
    int end = starts[lists];
    hashes = LongArrays.grow(hashes, end + MAX_WORDS * parts.length);
    starts = IntArrays.grow(starts, lists + parts.length + 1);
    for (BlockingRule.Part part : parts) {
      Value value = record.value(part.field());
      int size = value.length();
      if (part.cut() == BlockingRule.Cut.WORD) {
        end = addWords(value, end);
      } else if (size > 0) {
        hashes[end++] =
            part.cut() == BlockingRule.Cut.WHOLE || size <= part.length()
                ? value.hash()
                : part.cut() == BlockingRule.Cut.START
                    ? value.hash(0, part.length())
                    : value.hash(size - part.length(), size);
      }
      starts[++lists] = end;
    }
  }

  private int addWords(Value value, int first) {
    int next = first;
    for (Value word : value.words()) {
      if (word.length() > 1 && next - first < MAX_WORDS) {
        hashes[next++] = word.hash();
      }
    }
    return next;
  }

  /** Works out a record's keys under a rule and returns their number, 0 if a part is missing. */
  public int find(int rule, int record) {
    int first = record * parts.length + firstParts[rule];
    int second = record * parts.length + secondParts[rule];
    long salt = rule * 0xC2B2AE3D27D4EB4FL;
    int count = 0;
    for (int i = starts[first]; i < starts[first + 1]; i++) {
      if (secondParts[rule] < 0) {
        keys[count++] = salt + hashes[i];
      } else {
        // A part that is named twice stands for two different words of its field.
        for (int j = first == second ? i + 1 : starts[second]; j < starts[second + 1]; j++) {
          keys[count++] = salt + hashes[i] + hashes[j];
        }
      }
    }
    return count;
  }

  /** One of the keys that were last found. */
  public long key(int index) {
    return keys[index];
  }

  boolean share(int rule, int a, int b) {
    int countA = find(rule, a);
    if (countA == 0) {
      return false;
    }
    long[] ofA = Arrays.copyOf(keys, countA);
    for (int i = find(rule, b) - 1; i >= 0; i--) {
      if (Longs.contains(ofA, keys[i])) {
        return true;
      }
    }
    return false;
  }

  /** Puts the first {@code count} records in the blocks of one rule. */
  void fill(Blocks blocks, int rule, int count) {
    blocks.clear();
    for (int record = 0; record < count; record++) {
      for (int i = find(rule, record) - 1; i >= 0; i--) {
        blocks.add(keys[i], record);
      }
    }
  }
}
