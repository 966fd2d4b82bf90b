package kith.cluster.attributes;

import java.io.Serializable;

/**
 * What the user sets of {@link AttributePropagation}.
 *
 * @param threshold how alike members must be, from 0 to 1; see {@link CommunityChooser}
 * @param overlap the most communities of one customer
 */
public record PropagationSettings(long seed, double threshold, int overlap)
    implements Serializable {}
