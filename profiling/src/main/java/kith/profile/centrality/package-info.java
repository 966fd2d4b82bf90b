/** A connected graph in, its vertices' centralities and its diameter out. */
package kith.profile.centrality;
