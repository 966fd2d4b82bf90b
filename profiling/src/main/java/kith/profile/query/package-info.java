/** Questions about single customers, answered from the index, for `explain` and the explorer. */
package kith.profile.query;
