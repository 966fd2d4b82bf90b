package kith.table.file;

import java.io.IOException;
import java.io.InputStream;

/**
 * The codecs that Hadoop, Avro or Parquet know by name and cannot read without a further library.
 */
public enum Compression {
  BROTLI,
  /** In Hadoop's blocks, as Spark and Hive write it. */
  LZ4,
  LZO,
  XZ,
  ZSTANDARD;

  public InputStream decompress(InputStream in) throws IOException {
    return switch (this) {
      case BROTLI -> new org.brotli.dec.BrotliInputStream(in);
      case LZ4 -> new io.airlift.compress.lz4.Lz4HadoopStreams().createInputStream(in);
      case LZO -> new io.airlift.compress.lzo.LzoHadoopStreams().createInputStream(in);
      case XZ -> new org.tukaani.xz.XZInputStream(in);
      case ZSTANDARD -> new com.github.luben.zstd.ZstdInputStream(in);
    };
  }
}
