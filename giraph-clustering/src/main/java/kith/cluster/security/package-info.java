/** Keeps strangers off the ports of a Giraph job: its key, and the guards on its channels. */
package kith.cluster.security;
