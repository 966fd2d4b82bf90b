/** DBSCAN: a slice in, the clusters of its core and border points out. */
package kith.cluster.dbscan;
