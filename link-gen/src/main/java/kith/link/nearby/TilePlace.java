package kith.link.nearby;

import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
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

  TilePlace(Buckets buckets) {
    super(buckets.records(OnlyTag.RECORD));
  }

  /** The places of a tile meet if they have the same {@code hashOfKey}. */
  public static void send(
      Shuffle out,
      long tile,
      long hashOfKey,
      boolean inside,
      int part,
      int position,
      int town,
      double[] point,
      TextList keys)
      throws IOException {
    out.to(out.layout().ofNumber(tile + hashOfKey), OnlyTag.RECORD)
        .putLong(tile)
        .putFlag(inside)
        .putSmall(part)
        .putInt(position)
        .putSmall(town + 1)
        .putDouble(point[0])
        .putDouble(point[1])
        .putDouble(point[2])
        .putTexts(keys);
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
    in.getTexts(keys);
  }
}
