/** The Leiden algorithm: local moves, refinement and aggregation, level by level. */
@NullMarked
package kith.cluster.leiden;

import org.jspecify.annotations.NullMarked;
