package kith.link.nearby;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.TextList;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/** Where a customer lives and which keys it holds there, for one of the {@link Tiles}. */
public final class TilePlace extends WireRecord {
  long tile;

  /** False for a guest, which lies outside the tile and only counts towards the weights in it. */
  boolean inside;

  int part;
  int position;
  int town;
  final double[] point = new double[3];
  final TextList keys = new TextList();
  private final Bytes key = new Bytes();

  TilePlace(Buckets buckets) {
    super(buckets.records(OnlyTag.RECORD));
  }

  public static void send(
      Shuffle out,
      long tile,
      boolean inside,
      int part,
      int position,
      int town,
      double[] point,
      TextList keys)
      throws IOException {
    Packer record =
        out.to(out.layout().ofHash(HashCommon.murmurHash3(tile)), OnlyTag.RECORD)
            .putLong(tile)
            .putFlag(inside)
            .putSmall(part)
            .putInt(position)
            .putSmall(town + 1)
            .putDouble(point[0])
            .putDouble(point[1])
            .putDouble(point[2])
            .putSmall(keys.size());
    Bytes key = new Bytes();
    for (int i = 0; i < keys.size(); i++) {
      record.putText(keys.get(i, key));
    }
  }

  @Override
  protected void read(Unpacker in) {
    tile = in.getLong();
    inside = in.getFlag();
    part = in.getSmall();
    position = in.getInt();
    town = in.getSmall() - 1;
    for (int axis = 0; axis < point.length; axis++) {
      point[axis] = in.getDouble();
    }
    keys.clear();
    for (int left = in.getSmall(); left > 0; left--) {
      keys.add(in.getText(key));
    }
  }
}
