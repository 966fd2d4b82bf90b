package org.apache.giraph.utils;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.util.AttributeKey;
import io.netty.util.concurrent.EventExecutorGroup;
import kith.cluster.security.ChannelGuard;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of Giraph's class of this name. Both ends build every channel through its one
 * method, and Giraph has no other way to add a handler.
 */
public final class PipelineUtils {
  private static final AttributeKey<Boolean> GUARDED = AttributeKey.valueOf("kith.guarded");

  private static volatile @Nullable ChannelGuard guard;

  private PipelineUtils() {}

  /** Guards every channel that this JVM opens or accepts from now on. */
  public static void install(ChannelGuard chosen) {
    guard = chosen;
  }

  /** Adds a handler once. Only the one that is named {@code onExecutor} runs on the executor. */
  public static void addLastWithExecutorCheck(
      String name,
      ChannelHandler handler,
      String onExecutor,
      @Nullable EventExecutorGroup executor,
      Channel channel) {
    if (channel.attr(GUARDED).setIfAbsent(true) == null) {
      requireNonNull(guard).protect(channel);
    }
    if (channel.pipeline().get(name) == null) {
      channel.pipeline().addLast(name.equals(onExecutor) ? executor : null, name, handler);
    }
  }
}
