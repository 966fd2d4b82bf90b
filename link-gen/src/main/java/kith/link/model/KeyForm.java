package kith.link.model;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import java.io.Serializable;
import kith.core.collect.Bytes;
import kith.link.clean.Cleaning;
import kith.link.counts.LeftOut;
import kith.table.value.Column;
import kith.table.value.Folding;
import kith.table.value.MissingValues;
import kith.table.value.Numbers;
import org.jspecify.annotations.Nullable;

/** How one type of key is spelt. Each task has a copy of its own, so a form may keep a cache. */
public interface KeyForm extends Serializable {
  /** The key in the spelling by which it is compared, or null if it is not one of this type. */
  @Nullable String normalise(String text);

  /**
   * The same for a line of an ignore list, which may have the .0 that pandas puts behind a number.
   */
  default @Nullable String normaliseListed(String line) {
    return normalise(Folding.visible(Numbers.asWhole(line)));
  }

  default boolean isMissing(Column cell) {
    return cell.lacksKey();
  }

  /** The normalised key of a cell that is not missing. */
  default @Nullable Bytes read(Column cell) {
    String key = normalise(Folding.visible(cell.toString()));
    return key == null ? null : Bytes.of(key);
  }

  /** How a row is counted whose key is not of this type. */
  default LeftOut unusable() {
    return LeftOut.UNUSABLE_KEY;
  }

  /** Cleans each key. One that leaves nothing, or only a placeholder such as 0000, is no key. */
  record Cleaned(Cleaning.Cleaner cleaner) implements KeyForm {
    /**
     * What is left of "N/A." or "Mr Unknown". A cell with just the word is the table's business.
     */
    private static final ImmutableSet<String> MISSING =
        ImmutableSet.of("na", "none", "null", "unknown", "undefined");

    @Override
    public @Nullable String normalise(String text) {
      String clean = cleaner.clean(text);
      boolean missing =
          clean.length() < text.length() && MISSING.contains(Ascii.toLowerCase(clean));
      return clean.isEmpty() || missing || MissingValues.isPlaceholder(Bytes.of(clean))
          ? null
          : clean;
    }

    /** The .0 that pandas puts behind a number must go before it is taken for a digit. */
    @Override
    public @Nullable Bytes read(Column cell) {
      String key = normalise(Folding.visible(cell.key().toString()));
      return key == null ? null : Bytes.of(key);
    }
  }

  /** Leaves the text as it is, and so need not decode it. */
  record Plain() implements KeyForm {
    @Override
    public String normalise(String text) {
      return text;
    }

    @Override
    public Bytes read(Column cell) {
      return cell.key();
    }
  }
}
