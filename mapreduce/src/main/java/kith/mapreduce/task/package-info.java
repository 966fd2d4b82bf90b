/**
 * What the code of a job implements and calls: its input, its reducer, its files, counts and
 * failures.
 */
package kith.mapreduce.task;
