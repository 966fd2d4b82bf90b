/** The vertices of a sparse graph in; each connected set of them, whole in one task, out. */
package kith.mapreduce.graph;
