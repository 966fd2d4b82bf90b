package kith.profile;

import java.io.Serializable;
import kith.core.network.Communities;
import kith.core.network.Network;
import kith.profile.measure.Measuring;
import org.jspecify.annotations.Nullable;

/**
 * What the profile jobs are to do.
 *
 * @param lastingIds a file with each community's id, by rank; null if the rank is the id
 */
record ProfilePlan(
    Network network, Communities communities, Measuring.Limits limits, @Nullable String lastingIds)
    implements Serializable {}
