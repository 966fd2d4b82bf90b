package kith.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CheckedInputStream;
import kith.core.InputException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.io.DatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The files of one stage. Every read checks a file against its checksum, and refuses a damaged one.
 */
public record StageFiles(String folder, ImmutableSortedMap<String, FileChecksum> checksums)
    implements Serializable {

  /** Checksums all that a stage has just written into a folder, and removes the sidecars. */
  public static StageFiles seal(Configuration conf, Path folder) throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    Map<String, FileStatus> files =
        Maps.uniqueIndex(Locations.list(conf, folder, ""), file -> file.getPath().getName());
    SortedMap<String, FileChecksum> checksums = new TreeMap<>();
    for (String name : files.keySet()) {
      FileStatus sidecar = files.get(name + FileChecksum.SIDECAR);
      if (sidecar != null) {
        try (InputStream in = fs.open(sidecar.getPath())) {
          checksums.put(
              name,
              new FileChecksum(
                  requireNonNull(files.get(name)).getLen(), new String(in.readAllBytes(), UTF_8)));
        }
        fs.delete(sidecar.getPath(), false);
      } else if (!name.endsWith(FileChecksum.SIDECAR)) {
        checksums.put(name, FileChecksum.of(fs, new Path(folder, name)));
      }
    }
    return new StageFiles(folder.toString(), ImmutableSortedMap.copyOfSorted(checksums));
  }

  /** The names of a data set's parts, in order. */
  public List<String> parts(String dataSet) {
    return checksums.keySet().stream().filter(name -> name.startsWith(dataSet + "-")).toList();
  }

  /** The size of all files. */
  public long bytes() {
    return checksums.values().stream().mapToLong(FileChecksum::bytes).sum();
  }

  /** Only this file, for a task that needs no other. */
  public StageFiles only(String name) {
    return new StageFiles(folder, checksums.subMap(name, true, name, true));
  }

  public <T extends SpecificRecord> void read(
      Configuration conf, String dataSet, int part, T reused, AvroFiles.Visitor<T> visitor)
      throws IOException {
    readFile(conf, AvroFiles.partName(dataSet, part), AvroFiles.decoder(reused), reused, visitor);
  }

  public <T extends SpecificRecord> void readAll(
      Configuration conf, String dataSet, T reused, AvroFiles.Visitor<T> visitor)
      throws IOException {
    for (String name : parts(dataSet)) {
      readFile(conf, name, AvroFiles.decoder(reused), reused, visitor);
    }
  }

  /** The checksum is known only at the end, so nothing that the visitor got may be used before. */
  public <T> void readFile(
      Configuration conf,
      String name,
      DatumReader<T> decoder,
      T reused,
      AvroFiles.Visitor<T> visitor)
      throws IOException {
    Path file = new Path(folder, name);
    FileSystem fs = file.getFileSystem(conf);
    FileChecksum checksum = checksums.get(name);
    if (checksum == null || !checksum.hasSizeOf(fs, file)) {
      throw damaged(file);
    }
    try (CheckedInputStream in = FileChecksum.open(fs, file)) {
      try {
        AvroFiles.read(in, decoder, reused, visitor);
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        // A changed byte can make any code fail, and as a length it can ask for any memory.
        if (!checksum.matches(in)
            || (checksum.checksum() == null && e instanceof AvroRuntimeException)) {
          throw damaged(file);
        }
        throw e;
      }
      if (!checksum.matches(in)) {
        throw damaged(file);
      }
    }
  }

  public static InputException damaged(Path file) {
    return new InputException(
        Locations.show(file)
            + " is missing or damaged: it is not what Kith wrote. Restore it, or compute its stage again with `kith run --resume`");
  }
}
