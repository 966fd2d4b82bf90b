/**
 * The block shuffle. Records go in by bucket, cross in blocks of thousands, and come out bucket by
 * bucket.
 */
package kith.mapreduce.block;
