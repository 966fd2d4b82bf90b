package kith.core.storage;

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
import java.util.function.BiFunction;
import java.util.zip.CheckedInputStream;
import kith.core.InputException;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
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

  public static final String AVRO = ".avro";
  public static final String INDEX = ".index";

  /**
   * A file of this name is for the run's owner alone. It is no part of its stage, which is whole
   * without it.
   */
  public static final String SECRET = ".secret";

  /** Checksums all that a stage has just written into a folder, and removes the sidecars. */
  public static StageFiles seal(Configuration conf, Path folder) throws IOException {
    StageFiles files = soFar(conf, folder, "");
    for (FileStatus file : Locations.list(conf, folder, "")) {
      if (file.getPath().getName().endsWith(FileChecksum.SIDECAR)) {
        folder.getFileSystem(conf).delete(file.getPath(), false);
      }
    }
    return files;
  }

  /** The files with some ending that a stage has written so far. */
  public static StageFiles soFar(Configuration conf, Path folder, String ending)
      throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    Map<String, FileStatus> files =
        Maps.uniqueIndex(Locations.list(conf, folder, ""), file -> file.getPath().getName());
    SortedMap<String, FileChecksum> checksums = new TreeMap<>();
    for (String name : files.keySet()) {
      if (!name.endsWith(ending) || name.endsWith(FileChecksum.SIDECAR) || name.equals(SECRET)) {
        continue;
      }
      checksums.put(
          name,
          files.containsKey(name + FileChecksum.SIDECAR)
              ? FileChecksum.fromSidecar(fs, requireNonNull(files.get(name)))
              : FileChecksum.of(fs, new Path(folder, name)));
    }
    return new StageFiles(folder.toString(), ImmutableSortedMap.copyOfSorted(checksums));
  }

  /** The names of a data set's parts, in order. */
  public List<String> parts(String dataSet) {
    return checksums.keySet().stream().filter(name -> name.startsWith(dataSet + "-")).toList();
  }

  /** The size of all files but those of an index, which no job reads. */
  public long bytes() {
    return checksums.keySet().stream()
        .filter(name -> !name.endsWith(INDEX))
        .mapToLong(this::sizeOf)
        .sum();
  }

  public long sizeOf(String name) {
    return requireNonNull(checksums.get(name)).bytes();
  }

  /** Only this file, for a task that needs no other. */
  public StageFiles only(String name) {
    return new StageFiles(folder, checksums.subMap(name, true, name, true));
  }

  public <T extends SpecificRecord> void read(
      Configuration conf, String dataSet, int part, T reused, AvroFiles.Visitor<T> visitor)
      throws IOException {
    readFile(conf, AvroFiles.partName(dataSet, part), reused, visitor);
  }

  public <T extends SpecificRecord> void readAll(
      Configuration conf, String dataSet, T reused, AvroFiles.Visitor<T> visitor)
      throws IOException {
    for (String name : parts(dataSet)) {
      readFile(conf, name, reused, visitor);
    }
  }

  private <T extends SpecificRecord> void readFile(
      Configuration conf, String name, T reused, AvroFiles.Visitor<T> visitor) throws IOException {
    readChecked(conf, name, in -> AvroFiles.read(in, reused, visitor));
  }

  /**
   * Reads a file through a cursor that is made for each block, from the file's schema and the
   * block's bytes.
   */
  public <T extends WireRecord> void scan(
      Configuration conf,
      String name,
      BiFunction<Schema, Bytes, T> cursor,
      AvroFiles.Visitor<T> visitor)
      throws IOException {
    readBlocks(
        conf,
        name,
        (block, written, records) -> {
          for (T record = cursor.apply(written, records); record.next(); ) {
            visitor.visit(record);
          }
        });
  }

  public void readBlocks(Configuration conf, String name, AvroBlock.Visitor visitor)
      throws IOException {
    readChecked(conf, name, in -> AvroBlock.scan(in, sizeOf(name), visitor));
  }

  /** The file's path, if it is there and has the size that it was written with. */
  Path requireSize(Configuration conf, String name) throws IOException {
    Path file = new Path(folder, name);
    FileChecksum checksum = checksums.get(name);
    if (checksum == null || !checksum.hasSizeOf(file.getFileSystem(conf), file)) {
      throw damaged(file);
    }
    return file;
  }

  /** The checksum is known only at the end, so nothing that the reader got may be used before. */
  private void readChecked(Configuration conf, String name, AvroFiles.Visitor<InputStream> reader)
      throws IOException {
    Path file = requireSize(conf, name);
    FileChecksum checksum = requireNonNull(checksums.get(name));
    try (CheckedInputStream in = FileChecksum.open(file.getFileSystem(conf), file)) {
      try {
        reader.visit(in);
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        // A changed byte can make any code fail, and as a length it can ask for any memory.
        if (!checksum.matches(in)
            || (checksum.checksum() == null
                && (e instanceof AvroRuntimeException || e instanceof IndexOutOfBoundsException))) {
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
