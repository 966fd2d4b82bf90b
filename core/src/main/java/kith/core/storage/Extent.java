package kith.core.storage;

import java.util.zip.CRC32C;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.collect.Bytes;

/** Some bytes of a file, with their CRC-32C. */
public record Extent(long offset, int length, int checksum) {
  /** Of bytes that lie at {@code offset} in their file. */
  public static Extent of(long offset, Bytes bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes.array(), bytes.offset(), bytes.length());
    return new Extent(offset, bytes.length(), (int) crc.getValue());
  }

  public void write(Packer out) {
    out.putLong(offset).putSmall(length).putInt(checksum);
  }

  public static Extent read(Unpacker in) {
    return new Extent(in.getLong(), in.getSmall(), in.getInt());
  }
}
