package kith.mapreduce.index;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/** One value under one key. A key has a kind, below 256, and may have many values. */
public final class IndexEntry extends WireRecord {
  public int kind;
  public int key;
  public final Bytes value = new Bytes();

  public IndexEntry(Unpacker records) {
    super(records);
  }

  static long hash(int kind, int key) {
    return HashCommon.murmurHash3((long) (kind + 1) << Integer.SIZE | Integer.toUnsignedLong(key));
  }

  /** Sends it to the bucket in which {@link IndexFiles#find(int, int)} will look. */
  public static void send(Shuffle out, int kind, int key, Bytes value) throws IOException {
    write(out.to(out.layout().ofHash(hash(kind, key)), OnlyTag.RECORD), kind, key, value);
  }

  static void write(Packer out, int kind, int key, Bytes value) {
    out.putSmall(kind).putInt(key).putText(value);
  }

  @Override
  protected void read(Unpacker in) {
    kind = in.getSmall();
    key = in.getInt();
    in.getText(value);
  }
}
