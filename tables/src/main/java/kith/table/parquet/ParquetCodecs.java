package kith.table.parquet;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import kith.table.file.Compression;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Parquet's codecs, with those added that it expects Hadoop to have installed. */
final class ParquetCodecs extends CodecFactory {
  ParquetCodecs(Configuration conf) {
    super(conf, 0);
  }

  @Override
  protected BytesDecompressor createDecompressor(CompressionCodecName codec) {
    return switch (codec) {
      case BROTLI -> new Decompressor(Compression.BROTLI);
      case LZ4 -> new Decompressor(Compression.LZ4);
      case LZO -> new Decompressor(Compression.LZO);
      default -> super.createDecompressor(codec);
    };
  }

  @SuppressWarnings("deprecation") // The factory's method returns this type.
  private static final class Decompressor extends BytesDecompressor {
    private final Compression compression;

    Decompressor(Compression compression) {
      this.compression = compression;
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      byte[] bytes = new byte[size];
      try (InputStream in = compression.decompress(page.toInputStream())) {
        ByteStreams.readFully(in, bytes);
      }
      return BytesInput.from(bytes);
    }

    @Override
    public void decompress(ByteBuffer page, int pageSize, ByteBuffer out, int size)
        throws IOException {
      out.put(
          decompress(BytesInput.from(page.slice(page.position(), pageSize)), size)
              .toInputStream()
              .readAllBytes());
    }

    @Override
    public void release() {}
  }
}
