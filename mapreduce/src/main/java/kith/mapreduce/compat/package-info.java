/** Workarounds for Hadoop, mostly for its local runner. Each class gives its reason. */
package kith.mapreduce.compat;
