package kith.cli.folder;

import kith.core.storage.JsonFiles;
import org.apache.hadoop.fs.Path;

/** A whole stage and the folder that it is in now. */
public record Stored(Stage stage, Path folder, StageRecord record) {
  public <T> T report(Class<T> type) {
    return JsonFiles.MAPPER.convertValue(record.report(), type);
  }

  /** Whether this was computed from that very stage. */
  public boolean follows(Stored earlier) {
    return earlier.record.id().equals(record.upstream());
  }
}
