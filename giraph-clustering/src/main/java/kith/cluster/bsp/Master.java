package kith.cluster.bsp;

import java.io.Serializable;
import java.util.List;

/** What a program's master does between two supersteps. It keeps no state of its own. */
public interface Master extends Serializable {
  /** Takes the slices' reports, in no particular order, and returns what all of them hear next. */
  int[] answer(List<int[]> reports);
}
