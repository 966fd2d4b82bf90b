package kith.profile;

import java.io.Serializable;
import kith.core.job.TextList;
import kith.profile.graph.CliqueGraph;

/**
 * One community, ready to be measured. Its members are numbered by rising customer number.
 *
 * @param rank its place among all communities, from 1
 * @param weightedDegrees each member's sum of edge weights within the community
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Community(int rank, TextList ids, CliqueGraph graph, double[] weightedDegrees, Bonds bonds)
    implements Serializable {}
