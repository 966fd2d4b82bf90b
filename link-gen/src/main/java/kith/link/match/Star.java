package kith.link.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/**
 * A record with all its scored pairs. Stars travel until each has met those of all its pairs.
 *
 * @param values as in a {@link StoredRecord}, and so are {@code copies} and {@code ids}
 */
record Star(int number, Bytes values, int copies, Bytes ids, List<Ray> rays) {
  /** A pair with another record. Only the record with the lower number has its {@link Evidence}. */
  record Ray(int other, double probability, Bytes evidence) {}

  /** A star in a shuffle. */
  static final class Travelling extends WireRecord {
    private final List<Star> stars = new ArrayList<>();

    private Travelling(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static List<Star> readAll(Buckets buckets) {
      Travelling all = new Travelling(buckets);
      while (all.next()) {}
      return all.stars;
    }

    static void send(Shuffle out, int bucket, Star star) throws IOException {
      Packer packer =
          out.to(bucket, OnlyTag.RECORD)
              .putInt(star.number)
              .putText(star.values)
              .putSmall(star.copies)
              .putText(star.ids)
              .putSmall(star.rays.size());
      for (Ray ray : star.rays) {
        packer.putInt(ray.other).putDouble(ray.probability).putText(ray.evidence);
      }
    }

    @Override
    protected void read(Unpacker in) {
      Star star =
          new Star(
              in.getInt(),
              in.getText(new Bytes()).detach(),
              in.getSmall(),
              in.getText(new Bytes()).detach(),
              new ArrayList<>());
      for (int left = in.getSmall(); left > 0; left--) {
        star.rays.add(new Ray(in.getInt(), in.getDouble(), in.getText(new Bytes()).detach()));
      }
      stars.add(star);
    }
  }
}
