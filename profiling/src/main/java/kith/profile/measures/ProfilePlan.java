package kith.profile.measures;

import java.io.Serializable;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.profile.centrality.Centralities;
import org.jspecify.annotations.Nullable;

/**
 * What the profile jobs are to do.
 *
 * @param lastingIds a file with each community's id, by rank; null if the rank is the id
 */
public record ProfilePlan(
    Network network,
    Communities communities,
    Centralities.Limits limits,
    @Nullable String lastingIds)
    implements Serializable {}
