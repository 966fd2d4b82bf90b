package kith.mapreduce;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import kith.core.storage.FileChecksum;
import kith.core.storage.Locations;
import kith.core.storage.Serialized;
import kith.mapreduce.task.Counts;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What a finished job left in its folder. */
public record JobOutput(String folder, Counts counts) implements Serializable {
  static JobOutput read(Configuration conf, Path folder) throws IOException {
    JobOutput output = new JobOutput(folder.toString(), new Counts());
    for (FileStatus file : Locations.list(conf, folder, Task.COUNTS_PREFIX)) {
      output.counts.addAll(Serialized.read(conf, file.getPath(), Counts.class));
    }
    return output;
  }

  /** The files of one name, in order, without their sidecars. */
  public List<FileStatus> files(Configuration conf, String name) throws IOException {
    return Locations.list(conf, new Path(folder), name + "-").stream()
        .filter(file -> !file.getPath().getName().endsWith(FileChecksum.SIDECAR))
        .toList();
  }

  public ImmutableList<Spool> spools(Configuration conf, String name) throws IOException {
    return files(conf, name).stream()
        .map(file -> new Spool(file.getPath().toString(), file.getLen()))
        .collect(toImmutableList());
  }

  public static List<Spool> spools(Configuration conf, List<JobOutput> jobs, String name)
      throws IOException {
    List<Spool> spools = new ArrayList<>();
    for (JobOutput job : jobs) {
      spools.addAll(job.spools(conf, name));
    }
    return spools;
  }

  /** The notes of one name, in the order of the tasks that left them. */
  public <T> List<T> notes(Configuration conf, String name, Class<T> type) throws IOException {
    List<T> notes = new ArrayList<>();
    for (FileStatus file : files(conf, name)) {
      notes.add(Serialized.read(conf, file.getPath(), type));
    }
    return notes;
  }

  public void keepFile(Configuration conf, Path stage, String name) throws IOException {
    for (String file : List.of(name, name + FileChecksum.SIDECAR)) {
      Locations.move(stage.getFileSystem(conf), new Path(folder, file), new Path(stage, file));
    }
  }

  /** Moves the parts of these data sets to a stage's folder. */
  public void keep(Configuration conf, Path stage, String... dataSets) throws IOException {
    for (String dataSet : dataSets) {
      for (FileStatus file : Locations.list(conf, new Path(folder), dataSet + "-")) {
        Locations.move(
            stage.getFileSystem(conf), file.getPath(), new Path(stage, file.getPath().getName()));
      }
    }
  }
}
