/** Who holds which label under the big keys, and what that weighs for a customer. */
@NullMarked
package kith.cluster.tally;

import org.jspecify.annotations.NullMarked;
