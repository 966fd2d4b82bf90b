package kith.profile;

/**
 * What the profile stage did. Stored with the profiles.
 *
 * @param sampled the communities whose shortest paths were estimated
 */
public record ProfileReport(double pathBudget, long sampled) {}
