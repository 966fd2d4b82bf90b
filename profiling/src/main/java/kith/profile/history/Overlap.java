package kith.profile.history;

import kith.core.codec.Packer;
import kith.core.codec.Unpacker;

/**
 * How many members a community of the previous run, by its id, shares with a new one, by its rank.
 */
record Overlap(int old, int oldSize, int rank, int newSize, int shared) {
  /** Such a pair may continue each other, or be a merge or a split. */
  boolean qualifies() {
    return isMostOfOld() || isMostOfNew();
  }

  boolean isMostOfOld() {
    return 2L * shared > oldSize;
  }

  boolean isMostOfNew() {
    return 2L * shared > newSize;
  }

  double jaccard() {
    return (double) shared / ((long) oldSize + newSize - shared);
  }

  void write(Packer out) {
    out.putSmall(old).putSmall(oldSize).putSmall(rank).putSmall(newSize).putSmall(shared);
  }

  static Overlap read(Unpacker in) {
    return new Overlap(in.getSmall(), in.getSmall(), in.getSmall(), in.getSmall(), in.getSmall());
  }
}
