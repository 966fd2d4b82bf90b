package kith.cli.folder;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import kith.core.InputException;
import kith.core.storage.JsonFiles;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A stage's {@code stage.json}. It is written last, so a stage that has one is whole.
 *
 * @param id new each time the stage is computed
 * @param fingerprint a hash of everything that the result depends on, {@code upstream} included
 * @param upstream the id of the stage that this one was computed from
 * @param network where that stage is, if it is another run's network; relative to the run if it can
 *     be
 * @param files the size of each file that the stage wrote
 */
public record StageRecord(
    int formatVersion,
    String id,
    String fingerprint,
    @Nullable String upstream,
    @Nullable String network,
    Map<String, Object> settings,
    double seconds,
    long shuffleBytes,
    Map<String, Long> files,
    JsonNode report) {
  /**
   * Raise this, and migrate in {@link #read}, when stored runs can no longer be read as they are.
   */
  public static final int FORMAT_VERSION = 1;

  static final String FILE = "stage.json";

  /** Null if the folder holds no whole stage. */
  static @Nullable StageRecord read(Configuration conf, Path folder) throws IOException {
    Path file = new Path(folder, FILE);
    if (!file.getFileSystem(conf).exists(file)) {
      return null;
    }
    JsonNode json;
    try {
      json = JsonFiles.read(conf, file, JsonNode.class);
    } catch (com.fasterxml.jackson.core.JacksonException damaged) {
      return null;
    }
    int version = json.path("format_version").asInt();
    if (version > FORMAT_VERSION) {
      throw new InputException(
          Locations.show(folder)
              + " is in format "
              + version
              + ", and this Kith reads up to "
              + FORMAT_VERSION
              + "; use a newer Kith");
    }
    return version == 0 ? null : JsonFiles.MAPPER.treeToValue(json, StageRecord.class);
  }

  /**
   * Avro files stay in the stage's folder. The others are for people, and go to the top of the run.
   */
  static boolean isExport(String name) {
    return !name.endsWith(".avro") && !name.equals(FILE);
  }

  List<String> exports() {
    return files.keySet().stream().filter(StageRecord::isExport).toList();
  }
}
