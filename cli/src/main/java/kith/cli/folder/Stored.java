package kith.cli.folder;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import kith.core.storage.JsonFiles;
import kith.core.storage.StageFiles;
import org.apache.hadoop.fs.Path;

/** A whole stage and the folder that it is in now. */
public record Stored(Stage stage, Path folder, StageRecord record) {
  public <T> T report(Class<T> type) {
    return JsonFiles.MAPPER.convertValue(record.report(), type);
  }

  /** Its Avro files. */
  public StageFiles files() {
    return new StageFiles(
        folder.toString(),
        ImmutableSortedMap.copyOf(
            Maps.asMap(
                Sets.filter(record.files().keySet(), name -> !StageRecord.isExport(name)),
                record::checksum)));
  }

  /** Whether this was computed from that very stage. */
  public boolean follows(Stored earlier) {
    return earlier.record.id().equals(record.upstream());
  }
}
