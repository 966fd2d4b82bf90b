/**
 * The block-centric model that algorithms are written in. A slice and its mail go into a phase;
 * mail and the next phase come out.
 */
package kith.cluster.engine;
