package kith.link.model;

import java.io.Serializable;
import kith.core.collect.Bytes;
import kith.link.counts.LeftOut;
import kith.table.value.Column;
import kith.table.value.Folding;
import org.jspecify.annotations.Nullable;

/** How one type of key is spelt. Each task has a copy of its own, so a form may keep a cache. */
public interface KeyForm extends Serializable {
  /** The key in the spelling by which it is compared, or null if it is not one of this type. */
  @Nullable String normalise(String text);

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
