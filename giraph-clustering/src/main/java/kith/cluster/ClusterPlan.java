package kith.cluster;

import java.io.Serializable;
import kith.cluster.bsp.Algorithm;
import kith.core.network.Network;

/** What a Giraph job is to do. */
public record ClusterPlan(Network network, Algorithm algorithm, double minProbability)
    implements Serializable {}
