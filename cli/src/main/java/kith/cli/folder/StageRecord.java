package kith.cli.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import kith.core.InputException;
import kith.core.storage.FileChecksum;
import kith.core.storage.JsonFiles;
import kith.core.storage.Locations;
import kith.core.storage.StageFiles;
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
 * @param checksums the CRC-32C of each; null in format 1
 * @param config for a network, every setting of its config; null in format 1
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
    @Nullable Map<String, String> checksums,
    @Nullable Map<String, String> config,
    JsonNode report) {
  /** Raise this when stored runs gain what a reader must not do without. */
  public static final int FORMAT_VERSION = 2;

  static final String FILE = "stage.json";

  /** The field that holds the checksum of all others. */
  private static final String CHECKSUM = "checksum";

  void write(Configuration conf, Path folder) throws IOException {
    ObjectNode json = JsonFiles.MAPPER.valueToTree(this);
    JsonFiles.write(conf, new Path(folder, FILE), json.put(CHECKSUM, checksumOf(json)));
  }

  /** Null if the folder holds no whole stage, or if its record is damaged. */
  static @Nullable StageRecord read(Configuration conf, Path folder) throws IOException {
    Path file = new Path(folder, FILE);
    if (!file.getFileSystem(conf).exists(file)) {
      return null;
    }
    try {
      ObjectNode json = JsonFiles.read(conf, file, ObjectNode.class);
      int version = json.path("format_version").asInt();
      InputException.require(
          version <= FORMAT_VERSION,
          Locations.show(folder)
              + " is in format "
              + version
              + ", and this Kith reads up to "
              + FORMAT_VERSION
              + "; use a newer Kith");
      JsonNode checksum = json.remove(CHECKSUM);
      boolean whole = checksum == null ? version == 1 : checksum.asText().equals(checksumOf(json));
      return whole ? JsonFiles.MAPPER.treeToValue(json, StageRecord.class) : null;
    } catch (com.fasterxml.jackson.core.JacksonException
        | java.io.CharConversionException damaged) {
      return null;
    }
  }

  private static String checksumOf(JsonNode json) {
    return FileChecksum.checksumOf(json.toString().getBytes(UTF_8));
  }

  FileChecksum checksum(String file) {
    return new FileChecksum(
        requireNonNull(files.get(file)), checksums == null ? null : checksums.get(file));
  }

  /**
   * Avro files and indexes stay in the stage's folder. The others are for people, and go to the top
   * of the run.
   */
  static boolean isExport(String name) {
    return !name.endsWith(StageFiles.AVRO)
        && !name.endsWith(StageFiles.INDEX)
        && !name.equals(FILE);
  }

  List<String> exports() {
    return files.keySet().stream().filter(StageRecord::isExport).toList();
  }
}
