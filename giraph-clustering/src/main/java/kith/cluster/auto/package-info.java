/** The default: label propagation, or Leiden where that floods the network. */
@NullMarked
package kith.cluster.auto;

import org.jspecify.annotations.NullMarked;
