package kith.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CountingInputStream;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import kith.core.collect.Bytes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * One block of an Avro container file, which can be read and checked without the rest.
 *
 * @param first how many records come before it in the file
 * @param schema the file's
 */
public record AvroBlock(Extent extent, int records, long first, Extent schema) {
  private static final int MAGIC_BYTES = 4;

  /** Takes a block, and its records, which are valid until the call ends. */
  public interface Visitor {
    void visit(AvroBlock block, Schema written, Bytes records) throws IOException;
  }

  /**
   * Avro's own readers do not tell where a block lies, so this follows the container's
   * specification. Kith's files have no codec.
   */
  static void scan(InputStream file, long length, Visitor visitor) throws IOException {
    CountingInputStream in = new CountingInputStream(new BufferedInputStream(file, 1 << 16));
    BinaryDecoder frame = DecoderFactory.get().directBinaryDecoder(in, null);
    frame.readFixed(new byte[MAGIC_BYTES]);
    byte[] text = {};
    long textEnd = 0;
    for (long entries = frame.readMapStart(); entries > 0; entries = frame.mapNext()) {
      for (; entries > 0; entries--) {
        boolean isSchema = frame.readString().equals(DataFileConstants.SCHEMA);
        byte[] value = frame.readBytes(null).array();
        text = isSchema ? value : text;
        textEnd = isSchema ? in.getCount() : textEnd;
      }
    }
    Extent schema = Extent.of(textEnd - text.length, Bytes.of(text));
    Schema written = parse(text);
    byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
    frame.readFixed(sync);
    byte[] bytes = {};
    for (long first = 0; in.getCount() < length; ) {
      int records = Math.toIntExact(frame.readLong());
      int size = Math.toIntExact(frame.readLong());
      bytes = ByteArrays.grow(bytes, size, 0);
      frame.readFixed(bytes, 0, size);
      Bytes encoded = new Bytes().view(bytes, 0, size);
      visitor.visit(
          new AvroBlock(Extent.of(in.getCount() - size, encoded), records, first, schema),
          written,
          encoded);
      frame.readFixed(sync);
      first += records;
    }
  }

  static Schema parse(byte[] schema) {
    return new Schema.Parser().parse(new String(schema, UTF_8));
  }
}
