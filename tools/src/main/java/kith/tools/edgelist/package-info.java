/** A plain list of edges in, the config that reads it out. */
package kith.tools.edgelist;
