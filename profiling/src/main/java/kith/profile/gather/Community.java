package kith.profile.gather;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import kith.core.collect.TextList;
import kith.profile.graph.CliqueGraph;
import org.jspecify.annotations.Nullable;

/**
 * One community, ready to be measured. Its members are numbered by rising customer number.
 *
 * @param rank its place among all communities, from 1
 * @param weightedDegrees each member's sum of edge weights within the community
 * @param pattern the attribute values that most members share, as text
 * @param flags the members who are known cases
 * @param totals a cell for each of the config's measures
 * @param keyGraph null unless the report may show this community
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Community(
    int rank,
    TextList ids,
    CliqueGraph graph,
    double[] weightedDegrees,
    MainLinks mainLinks,
    String pattern,
    BitSet flags,
    List<String> totals,
    @Nullable KeyGraph keyGraph)
    implements Serializable {}
