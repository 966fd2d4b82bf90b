package kith.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.CharStreams;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import kith.core.InputException;
import kith.core.Masking;
import kith.core.storage.Locations;
import kith.mapreduce.task.Failures;
import kith.table.value.Blanks;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Opens text files, and words their faults. */
public final class TextFiles {
  private static final int BUFFER_BYTES = 1 << 16;

  private TextFiles() {}

  private static final ImmutableMap<String, Compression> BY_EXTENSION =
      ImmutableMap.of(
          "lz4",
          Compression.LZ4,
          "xz",
          Compression.XZ,
          "zst",
          Compression.ZSTANDARD,
          "zstd",
          Compression.ZSTANDARD);

  private static @Nullable Compression compression(Path file) {
    return BY_EXTENSION.get(file.getName().substring(file.getName().lastIndexOf('.') + 1));
  }

  private static @Nullable CompressionCodec hadoopCodec(Configuration conf, Path file) {
    // Making the factory loads every codec, which plain files need not wait for.
    return file.getName().endsWith(".csv")
        ? null
        : new CompressionCodecFactory(conf).getCodec(file);
  }

  public static boolean isCompressed(Configuration conf, Path file) {
    return compression(file) != null || hadoopCodec(conf, file) != null;
  }

  /** The file's bytes, uncompressed as its extension says. */
  public static InputStream open(Configuration conf, Path file) throws IOException {
    InputStream in = file.getFileSystem(conf).open(file, BUFFER_BYTES);
    Compression compression = compression(file);
    if (compression != null) {
      return compression.decompress(in);
    }
    CompressionCodec codec = hadoopCodec(conf, file);
    return codec == null ? in : codec.createInputStream(in);
  }

  /** The trimmed lines of a small UTF-8 file. */
  public static List<String> lines(Configuration conf, Path file) throws IOException {
    try (BufferedReader in =
        new BufferedReader(new InputStreamReader(open(conf, file), UTF_8.newDecoder()))) {
      return CharStreams.readLines(in).stream().map(Blanks::trim).toList();
    } catch (CharacterCodingException e) {
      throw new InputException(Locations.show(file) + " is not UTF-8; save it in that encoding");
    } catch (IOException e) {
      throw unreadable(conf, file, e);
    }
  }

  public static InputException unreadable(Configuration conf, Path file, IOException cause)
      throws IOException {
    String why =
        cause instanceof FileNotFoundException
            ? Locations.whyUnreadable(file.getFileSystem(conf), file)
            : Failures.describe(cause);
    return new InputException("cannot read " + Locations.show(file) + ": " + why);
  }

  public static InputException damaged(String file, Exception cause) {
    return new InputException(
        Locations.show(new Path(file))
            + " is cut short or damaged: "
            + Masking.scrub(Failures.describe(cause)));
  }

  public static InputException wrongEncoding(String place, String encoding) {
    return new InputException(
        place
            + ": the bytes are not "
            + encoding
            + "; set the table's encoding, such as windows-1252 or UTF-16, or give `kith init` its --encoding");
  }
}
