package kith.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a stage's file must be like to be the one that was written.
 *
 * @param checksum its CRC-32C in hex; null in format 1, which has only sizes
 */
public record FileChecksum(long bytes, @Nullable String checksum) implements Serializable {
  /**
   * A writer leaves the checksum in a file of this ending, so the driver need not read the data.
   */
  public static final String SIDECAR = ".crc32c";

  private static final int BUFFER_BYTES = 1 << 16;

  /** Creates a file, and on closing it the sidecar. */
  public static OutputStream create(Configuration conf, Path file) throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    return new CheckedOutputStream(fs.create(file, true, BUFFER_BYTES), new CRC32C()) {
      @Override
      public void close() throws IOException {
        super.close();
        try (OutputStream sidecar = fs.create(file.suffix(SIDECAR))) {
          sidecar.write(hex(getChecksum()).getBytes(UTF_8));
        }
      }
    };
  }

  /** Reads the whole file. */
  static FileChecksum of(FileSystem fs, Path file) throws IOException {
    try (CheckedInputStream in = open(fs, file)) {
      return new FileChecksum(
          in.transferTo(OutputStream.nullOutputStream()), hex(in.getChecksum()));
    }
  }

  static CheckedInputStream open(FileSystem fs, Path file) throws IOException {
    return new CheckedInputStream(fs.open(file, BUFFER_BYTES), new CRC32C());
  }

  public static String checksumOf(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return hex(crc);
  }

  private static String hex(java.util.zip.Checksum crc) {
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }

  /** Whether a stream from {@link #open}, read to its end, gave the stamped bytes. */
  boolean matches(CheckedInputStream in) throws IOException {
    ByteStreams.exhaust(in);
    return checksum == null || checksum.equals(hex(in.getChecksum()));
  }

  boolean hasSizeOf(FileSystem fs, Path file) throws IOException {
    try {
      return fs.getFileStatus(file).getLen() == bytes;
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  /** Whether the file is there and whole. This reads it all. */
  public boolean matches(FileSystem fs, Path file) throws IOException {
    try (CheckedInputStream in = hasSizeOf(fs, file) ? open(fs, file) : null) {
      return in != null && matches(in);
    }
  }
}
