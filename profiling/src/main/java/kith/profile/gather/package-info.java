/** Members and edges in the order of the network in, one whole community after another out. */
package kith.profile.gather;
