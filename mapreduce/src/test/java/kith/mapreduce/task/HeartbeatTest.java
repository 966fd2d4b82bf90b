package kith.mapreduce.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
  @Test
  @org.junit.jupiter.api.Timeout(60)
  void beatsWhileItsThreadComputesAndNotWhileItWaits() throws InterruptedException {
    AtomicInteger beats = new AtomicInteger();
    try (Heartbeat unused = new Heartbeat(Duration.ofMillis(5), beats::incrementAndGet)) {
      while (beats.get() < 10 && !Thread.currentThread().isInterrupted()) {
        Thread.onSpinWait();
      }
      int before = beats.get();
      Thread.sleep(500);
      int whileAsleep = beats.get() - before;
      assertThat(before).isGreaterThanOrEqualTo(10);
      // Falling asleep and waking up take a little processor time each.
      assertThat(whileAsleep).isLessThan(20);
    }
  }
}
