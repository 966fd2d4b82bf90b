package kith.mapreduce.sort;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.Seeds;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.mapreduce.testing.LocalJobs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TotalOrderTest {
  @TempDir java.nio.file.Path folder;

  /** Most scores are equal, as those of leads are. */
  private static double scoreOf(int number) {
    return number % 5 == 0 ? Seeds.uniform(1, number) : 0.25;
  }

  private record Numbers(int first, int end) implements Source {
    @Override
    public long bytes() {
      return 1;
    }

    @Override
    public void map(Task task, Shuffle unused) throws IOException {
      try (TotalOrder.Input input = new TotalOrder.Input(task, first)) {
        for (int number = first; number < end; number++) {
          input.add(
              new SortKey().falling(scoreOf(number)).endWith("n" + number),
              new Packer().putInt(number));
        }
      }
    }
  }

  /** Notes the count of the earlier records, and then its own. */
  private record Noting() implements TotalOrder.Handler {
    @Override
    public TotalOrder.Sink open(Task task, long before) {
      IntArrayList taken = IntArrayList.of((int) before);
      return new TotalOrder.Sink() {
        @Override
        public void take(Unpacker record) {
          taken.add(record.getInt());
        }

        @Override
        public void close() throws IOException {
          task.note("taken", taken);
        }
      };
    }
  }

  @ParameterizedTest
  @CsvSource({"0,3", "1,3", "9000,1", "9000,4"})
  void eachReducerGetsAFairRangeAndKnowsItsPlace(int count, int tasks) throws IOException {
    Jobs jobs = LocalJobs.in(folder, "kith.tasks=" + tasks, "kith.bucket.bytes=5000");
    JobOutput made =
        jobs.map(
            "making",
            List.of(
                new Numbers(-1, -1), new Numbers(0, count / 9), new Numbers(count / 9 + 1, count)));
    List<Integer> expected =
        IntStream.range(0, count)
            .filter(number -> number != count / 9)
            .boxed()
            .sorted(
                Comparator.<Integer>comparingDouble(number -> -scoreOf(number))
                    .thenComparing(number -> "n" + number))
            .toList();
    IntArrayList all = new IntArrayList();
    for (IntArrayList taken :
        TotalOrder.run(jobs, "sorting", List.of(made), new Noting())
            .notes(jobs.conf(), "taken", IntArrayList.class)) {
      assertThat(taken.removeInt(0)).isEqualTo(all.size());
      assertThat(taken.size()).isLessThanOrEqualTo(count * 5 / 4 / tasks);
      all.addAll(taken);
    }
    assertThat((List<Integer>) all).isEqualTo(expected);
  }
}
