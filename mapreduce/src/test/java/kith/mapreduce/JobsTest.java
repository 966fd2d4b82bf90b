package kith.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import kith.core.InputException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.JobFailedException;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.SingleTaskQuery;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.mapreduce.testing.LocalJobs;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobsTest {
  private static final Layout LAYOUT = new Layout(3, 4);

  @TempDir Path folder;

  private static final class Term extends WireRecord {
    int value;

    Term(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, int value) throws IOException {
      out.to(value % out.layout().buckets(), OnlyTag.RECORD).putInt(value);
    }

    @Override
    protected void read(Unpacker in) {
      value = in.getInt();
    }
  }

  private record Range(int from, int to, String host) implements Source {
    @Override
    public long bytes() {
      return 4L * (to - from);
    }

    @Override
    public List<String> hosts(Configuration conf) {
      return List.of(host);
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      for (int value = from; value < to; value++) {
        Term.send(out, value);
      }
      task.counts().add("sent", to - from);
    }
  }

  private record Doubling() implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      try (Shuffle out = task.spool("doubled", new Layout(1, 1))) {
        while (buckets.next()) {
          assertThat(buckets.number() / LAYOUT.bucketsPerReducer()).isEqualTo(task.index());
          for (Term term = new Term(buckets); term.next(); ) {
            Term.send(out, 2 * term.value);
          }
        }
      }
    }
  }

  private record Sum() implements SingleTaskQuery<Long> {
    @Override
    public Long answer(Task task, Buckets buckets) {
      long sum = 0;
      while (buckets.next()) {
        for (Term term = new Term(buckets); term.next(); ) {
          sum += term.value;
        }
      }
      return sum;
    }
  }

  private record Failing(RuntimeException fault, long bytes) implements Source {
    @Override
    public void map(Task task, Shuffle out) {
      throw fault;
    }
  }

  /** Says that it is half done, and waits until the driver has heard so. */
  private record HalfDone(long bytes) implements Source {
    static final Semaphore HEARD = new Semaphore(0);

    @Override
    public void map(Task task, Shuffle out) {
      for (int tries = 0; tries < 3000 && !HEARD.tryAcquire(); tries++) {
        task.progress(0.5);
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
      }
    }
  }

  @Test
  void twoJobsPassOnEveryRecordAndAddUpTheirCounts() throws IOException {
    Jobs jobs = LocalJobs.in(folder, "kith.tasks=2");
    JobOutput doubled =
        jobs.shuffle(
            "doubling",
            List.of(
                new Range(0, 10, "a"), new Range(10, 40_000, "a"), new Range(40_000, 100_000, "a")),
            LAYOUT,
            new Doubling());
    assertThat(doubled.counts().get("sent")).isEqualTo(100_000);
    assertThat(jobs.ask("adding", doubled.spools(jobs.conf(), "doubled"), new Sum(), Long.class))
        .isEqualTo(100_000L * 99_999);
    assertThat(jobs.shuffleBytes()).isGreaterThanOrEqualTo(2 * 4 * 100_000);
    jobs.clearScratch();
    assertThatThrownBy(() -> doubled.files(jobs.conf(), "doubled"))
        .isInstanceOf(java.io.FileNotFoundException.class);
  }

  @Test
  void aJobWithoutInputStillReduces() throws IOException {
    assertThat(LocalJobs.in(folder).ask("adding", List.of(), new Sum(), Long.class)).isZero();
  }

  @Test
  void aTasksFailureReachesTheDriverInItsOwnWords() {
    Jobs jobs = LocalJobs.in(folder);
    assertThatThrownBy(() ->
            jobs.ask(
                "adding",
                List.of(new Failing(new InputException("row 7 is wrong"), 1)),
                new Sum(),
                Long.class))
        .isInstanceOf(InputException.class)
        .hasMessage("row 7 is wrong");
    assertThatThrownBy(() ->
            jobs.ask(
                "adding",
                List.of(new Failing(new IllegalStateException("broken"), 1)),
                new Sum(),
                Long.class))
        .isInstanceOf(JobFailedException.class)
        .hasMessageContainingAll("adding failed", "broken");
  }

  @Test
  void noJobStartsAfterAStop() {
    Jobs jobs = LocalJobs.in(folder);
    jobs.stop();
    assertThatThrownBy(() -> jobs.ask("adding", List.of(), new Sum(), Long.class))
        .hasMessageContaining("stopped");
  }

  @Test
  void theDriverSeesHowFarARunningMapperIs() throws IOException {
    List<Double> partial = new ArrayList<>();
    Jobs jobs =
        new Jobs(
            LocalJobs.in(folder).conf(),
            LocalJobs.path(folder.resolve("watched")),
            (job, fraction) -> {
              // Mapping is the first half of a job, and sorting its output is a third of that.
              if (Math.abs(fraction - 0.5 / 3) < 0.01) {
                partial.add(fraction);
                HalfDone.HEARD.release();
              }
            });
    jobs.ask("waiting", List.of(new HalfDone(100)), new Sum(), Long.class);
    assertThat(partial).isNotEmpty();
  }

  @Test
  void aTaskPrefersTheHostsOfMostOfItsBytes() throws IOException {
    List<Range> sources =
        List.of(
            new Range(0, 9, "a"),
            new Range(0, 6, "b"),
            new Range(0, 6, "b"),
            new Range(0, 1, "c"),
            new Range(0, 2, "d"));
    assertThat(Source.bestHosts(new Configuration(false), sources)).containsExactly("b", "a", "d");
  }
}
