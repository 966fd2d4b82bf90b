/** Files that a job writes and a process looks into by key, without reading them whole. */
package kith.mapreduce.index;
