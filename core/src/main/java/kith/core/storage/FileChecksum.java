package kith.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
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

  /** Castagnoli's, with the lowest power in the highest bit. */
  private static final int POLYNOMIAL = 0x82F63B78;

  /** Creates a file, and on closing it the sidecar. */
  public static OutputStream create(Configuration conf, Path file) throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    return new CheckedOutputStream(fs.create(file, true, BUFFER_BYTES), new CRC32C()) {
      @Override
      public void close() throws IOException {
        super.close();
        writeSidecar(fs, file, hex(getChecksum()));
      }
    };
  }

  static void writeSidecar(FileSystem fs, Path file, String checksum) throws IOException {
    try (OutputStream sidecar = fs.create(file.suffix(SIDECAR))) {
      sidecar.write(checksum.getBytes(UTF_8));
    }
  }

  /** What a file's writer left beside it. */
  static FileChecksum fromSidecar(FileSystem fs, FileStatus file) throws IOException {
    try (InputStream in = fs.open(file.getPath().suffix(SIDECAR))) {
      return new FileChecksum(file.getLen(), new String(in.readAllBytes(), UTF_8));
    }
  }

  /** That of this file followed by another. Each byte that follows multiplies a checksum by x^8. */
  FileChecksum followedBy(FileChecksum next) {
    int shifted = HexFormat.fromHexDigits(requireNonNull(checksum));
    int power = Integer.MIN_VALUE >>> Byte.SIZE;
    for (long rest = next.bytes; rest > 0; rest >>= 1, power = multiply(power, power)) {
      shifted = (rest & 1) == 1 ? multiply(shifted, power) : shifted;
    }
    return new FileChecksum(
        bytes + next.bytes,
        HexFormat.of()
            .toHexDigits(shifted ^ HexFormat.fromHexDigits(requireNonNull(next.checksum))));
  }

  private static int multiply(int a, int b) {
    int product = 0;
    for (; a != 0; a <<= 1) {
      product ^= a < 0 ? b : 0;
      b = (b >>> 1) ^ ((b & 1) == 1 ? POLYNOMIAL : 0);
    }
    return product;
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
