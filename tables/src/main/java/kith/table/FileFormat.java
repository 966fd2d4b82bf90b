package kith.table;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import kith.core.InputException;
import kith.core.storage.Locations;
import kith.table.avro.AvroPiece;
import kith.table.file.TextFiles;
import kith.table.parquet.ParquetPiece;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What kind of file a table's part is. Hive and Sqoop write them without an extension. */
enum FileFormat {
  TEXT,
  AVRO,
  PARQUET;

  static FileFormat of(Configuration conf, Path file) throws IOException {
    try (InputStream in = file.getFileSystem(conf).open(file)) {
      String start = new String(in.readNBytes(5), StandardCharsets.ISO_8859_1);
      // A header may begin with these letters too, but no control character follows them there.
      if (start.matches("(?s)(?:ORC|SEQ)[\\x00-\\x08\\x11].*|ORC.\\x00|PARE[^ -~\\s]")) {
        throw new InputException(
            Locations.show(file)
                + " is an ORC, Sequence or encrypted Parquet file; export the table as Parquet, Avro or text");
      }
      return start.startsWith("Obj\1")
          ? AVRO
          : start.matches("(?s)PAR1[\\x00-\\x08\\x0E-\\x1F]") ? PARQUET : TEXT;
    } catch (IOException e) {
      throw TextFiles.unreadable(conf, file, e);
    }
  }

  /** The columns of an Avro or Parquet file. */
  ImmutableList<String> names(Configuration conf, Path file) {
    try {
      return this == AVRO ? AvroPiece.names(conf, file) : ParquetPiece.names(conf, file);
    } catch (IOException | RuntimeException e) {
      throw TextFiles.damaged(file.toString(), e);
    }
  }
}
