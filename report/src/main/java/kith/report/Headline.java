package kith.report;

import java.util.List;
import java.util.Map;
import kith.profile.digest.ProfileReport;
import org.jspecify.annotations.Nullable;

/**
 * What a page says of a run as a whole.
 *
 * @param name that of its folder
 * @param figures the headline numbers, by their names
 * @param algorithm the one that ran, and {@code reason} why, if it was chosen
 * @param whyNone why there is no community; null if there is one
 * @param members the customers who are in any community
 */
public record Headline(
    String name,
    Map<String, Object> figures,
    Map<String, Object> settings,
    String algorithm,
    @Nullable String reason,
    @Nullable String whyNone,
    List<String> links,
    List<String> measures,
    boolean hasFlags,
    long members,
    ProfileReport profile) {}
