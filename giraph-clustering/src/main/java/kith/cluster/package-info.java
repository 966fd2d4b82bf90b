/** The cluster stage: a network and an algorithm in, memberships out. */
package kith.cluster;
