package kith.cluster.engine;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import kith.core.codec.WireRecord;

/**
 * Carries the records of one type between slices. It is named after that type's class, so no two
 * can collide, wherever they are declared.
 */
public final class Channel {
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final ConcurrentMap<Class<?>, Channel> BY_TYPE = new ConcurrentHashMap<>();

  /** The same in every JVM. */
  final String name;

  /** A small number for quick look-ups, which holds only in this JVM. */
  final int index = COUNT.getAndIncrement();

  private Channel(Class<?> type) {
    name = type.getName();
  }

  public static Channel of(Class<? extends WireRecord> type) {
    return BY_TYPE.computeIfAbsent(type, Channel::new);
  }
}
