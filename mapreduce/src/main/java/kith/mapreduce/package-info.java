/**
 * Runs jobs. Sources, a layout and a reduction go in; a folder of files, notes and counts comes
 * out.
 */
package kith.mapreduce;
