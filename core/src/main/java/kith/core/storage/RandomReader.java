package kith.core.storage;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import kith.core.collect.Bytes;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/**
 * Reads pieces of stages' files, checks each, and remembers the latest. It serves one thread at a
 * time.
 */
public final class RandomReader implements Closeable {
  /** Few pieces are read twice, and a larger cache only makes the collector's pauses longer. */
  private static final int CACHE_BYTES = 8 << 20;

  private static final int OPEN_FILES = 256;

  private final Configuration conf;
  private final Cache<Piece, byte[]> pieces =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(CACHE_BYTES)
          .<Piece, byte[]>weigher((piece, bytes) -> bytes.length)
          .build();
  private final Cache<Name, FSDataInputStream> open =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(OPEN_FILES)
          .<Name, FSDataInputStream>removalListener(gone -> IOUtils.closeStream(gone.getValue()))
          .build();
  private final Map<Integer, Schema> schemas = new HashMap<>();

  private record Name(String folder, String file) {}

  private record Piece(Name name, Extent extent) {}

  public RandomReader(Configuration conf) {
    this.conf = conf;
  }

  /** Do not change the result. */
  public byte[] read(StageFiles stage, String file, Extent extent) throws IOException {
    Piece piece = new Piece(new Name(stage.folder(), file), extent);
    byte[] bytes = pieces.getIfPresent(piece);
    if (bytes == null) {
      bytes = readUnchecked(stage, file, extent.offset(), extent.length());
      if (!Extent.of(extent.offset(), Bytes.of(bytes)).equals(extent)) {
        throw StageFiles.damaged(new Path(stage.folder(), file));
      }
      pieces.put(piece, bytes);
    }
    return bytes;
  }

  /** For bytes that say where the others are. */
  public byte[] readUnchecked(StageFiles stage, String file, long offset, int length)
      throws IOException {
    Name name = new Name(stage.folder(), file);
    FSDataInputStream in = open.getIfPresent(name);
    if (in == null) {
      Path path = stage.requireSize(conf, file);
      in = path.getFileSystem(conf).open(path);
      open.put(name, in);
    }
    if (offset < 0 || length < 0 || offset > stage.sizeOf(file) - length) {
      throw StageFiles.damaged(new Path(stage.folder(), file));
    }
    byte[] bytes = new byte[length];
    in.readFully(offset, bytes);
    return bytes;
  }

  /** The schema that a block was written with. */
  public Schema schema(StageFiles stage, String file, AvroBlock block) throws IOException {
    Schema schema = schemas.get(block.schema().checksum());
    if (schema == null) {
      schema = AvroBlock.parse(read(stage, file, block.schema()));
      schemas.put(block.schema().checksum(), schema);
    }
    return schema;
  }

  @Override
  public void close() {
    open.invalidateAll();
  }
}
