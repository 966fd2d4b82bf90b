/** Weighted label propagation: a slice in, stable labels out. */
package kith.cluster.lpa;
