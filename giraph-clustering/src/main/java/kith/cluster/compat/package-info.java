/** Workarounds for Giraph and its ZooKeeper. Each class gives its reason. */
package kith.cluster.compat;
