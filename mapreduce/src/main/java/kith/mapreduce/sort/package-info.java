/** Sorts records over all tasks, for the files whose rows have one order. */
package kith.mapreduce.sort;
