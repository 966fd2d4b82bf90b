package kith.cli.command;

import com.google.common.base.CharMatcher;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reads keys from files; on the command line other users could see them. */
final class Secrets {
  private static final int MAX_BYTES = 1 << 16;

  private Secrets() {}

  /** The file's bytes without a final line end. */
  static byte[] read(Configuration conf, Path file, int leastBytes) throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    try (InputStream in = fs.open(file)) {
      String bytes =
          CharMatcher.anyOf("\r\n")
              .trimTrailingFrom(
                  new String(in.readNBytes(MAX_BYTES + 1), StandardCharsets.ISO_8859_1));
      InputException.require(
          bytes.length() >= leastBytes && bytes.length() <= MAX_BYTES,
          "--key-file " + file + " must hold from " + leastBytes + " to " + MAX_BYTES + " bytes");
      return bytes.getBytes(StandardCharsets.ISO_8859_1);
    } catch (FileNotFoundException e) {
      throw new InputException("--key-file " + file + ": " + Locations.whyUnreadable(fs, file));
    }
  }
}
