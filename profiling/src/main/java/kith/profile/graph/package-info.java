/** A community as cliques and edges in, its twins and biconnected blocks out. */
package kith.profile.graph;
