/**
 * Particle swarms. Attribute values in, first labels out; or a test function in, its minimum out.
 */
package kith.cluster.swarm;
