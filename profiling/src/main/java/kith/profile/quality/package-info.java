/**
 * The mathematics of the measures of quality, in sums that tasks compute apart and the driver adds
 * up.
 */
package kith.profile.quality;
