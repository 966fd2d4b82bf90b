/**
 * Brings an earlier run's communities to this network's customers, for an algorithm to start from.
 */
@NullMarked
package kith.cluster.earlier;

import org.jspecify.annotations.NullMarked;
