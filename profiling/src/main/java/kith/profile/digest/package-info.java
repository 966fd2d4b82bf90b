/** Measured communities in, the little that the report shows of them out. */
package kith.profile.digest;
