package kith.profile.history;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.List;
import kith.core.avro.ChangeRow;
import kith.core.codec.Unpacker;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.core.storage.Fragments;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.sort.TotalOrder;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.apache.hadoop.fs.Path;

/** Writes the sorted changes, and counts each kind. */
record ChangeWriter() implements TotalOrder.Handler {
  private static final String ROWS = "change-rows";

  /**
   * Writes changes.csv and its Avro files into {@code folder}, and returns the count of each kind.
   */
  static ImmutableMap<String, Long> run(Jobs jobs, List<JobOutput> producers, Path folder)
      throws IOException {
    JobOutput sorted = TotalOrder.run(jobs, "listing changes", producers, new ChangeWriter());
    sorted.keep(jobs.conf(), folder, Profiles.CHANGES);
    Fragments.joinCsv(
        jobs.conf(),
        Change.HEADER,
        sorted.files(jobs.conf(), ROWS),
        new Path(folder, Profiles.CHANGES_CSV));
    return Maps.toMap(Lists.transform(Change.Kind.ALL, Change.Kind::label), sorted.counts()::get);
  }

  @Override
  public TotalOrder.Sink open(Task task, long before) throws IOException {
    CsvOutput csv = new CsvOutput(task.fragment(ROWS));
    DataFileWriter<ChangeRow> avro = task.avro(Profiles.CHANGES, task.index(), new ChangeRow());
    return new TotalOrder.Sink() {
      @Override
      public void take(Unpacker record) throws IOException {
        Change change = Change.read(record);
        change.write(csv);
        avro.append(change.toRow());
        task.counts().add(change.kind().label(), 1);
      }

      @Override
      public void close() throws IOException {
        try (csv) {
          avro.close();
        }
      }
    };
  }
}
