/** Runs the engine's phases as a Giraph job, with one vertex for each slice. */
package kith.cluster.giraph;
