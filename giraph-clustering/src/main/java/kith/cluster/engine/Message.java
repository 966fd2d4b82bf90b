package kith.cluster.engine;

/** All records that one slice sends to another on one {@link Channel} in one superstep. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Message(int from, String channel, byte[] records) {}
