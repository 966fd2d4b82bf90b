package kith.table.avro;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import kith.table.file.Compression;
import org.apache.avro.file.Codec;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;

/**
 * Gives Avro its two optional codecs. Under {@code hadoop jar} Avro is the cluster's, and cannot
 * see the libraries in Kith's jar by itself.
 */
final class AvroCodecs extends CodecFactory {
  private final String name;
  private final Compression compression;

  private AvroCodecs(String name, Compression compression) {
    this.name = name;
    this.compression = compression;
  }

  static void register() {
    Map.of(
            DataFileConstants.XZ_CODEC,
            Compression.XZ,
            DataFileConstants.ZSTANDARD_CODEC,
            Compression.ZSTANDARD)
        .forEach((name, compression) -> addCodec(name, new AvroCodecs(name, compression)));
  }

  @Override
  protected Codec createInstance() {
    return new Codec() {
      @Override
      public String getName() {
        return name;
      }

      @Override
      public ByteBuffer compress(ByteBuffer block) {
        throw new UnsupportedOperationException("Kith only reads " + name);
      }

      @Override
      public ByteBuffer decompress(ByteBuffer block) throws IOException {
        try (InputStream in =
            compression.decompress(
                new ByteArrayInputStream(
                    block.array(), block.arrayOffset() + block.position(), block.remaining()))) {
          return ByteBuffer.wrap(in.readAllBytes());
        }
      }

      @Override
      public boolean equals(Object other) {
        return other instanceof Codec codec && codec.getName().equals(name);
      }

      @Override
      public int hashCode() {
        return name.hashCode();
      }
    };
  }
}
