package kith.link;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.util.List;
import kith.core.config.Link;
import kith.core.job.Bytes;
import kith.core.job.Shuffle;
import kith.link.model.Sphere;

/**
 * Cuts space into cubes for {@link NearbyJob}. A place goes to its own cube, which weighs its
 * pairs, and as a guest to every cube so near that it could change the weight of a pair there.
 */
final class Tiles {
  /** Tile, 1 in its own tile, part, place, town plus one, x, y, z, and keys until an empty one. */
  static final int PLACE = 0;

  /** Wider tiles have fewer guests, but a city's would not fit in a reducer. */
  private static final int MARGINS_PER_SIDE = 12;

  private final double margin;

  Tiles(List<Link> links) {
    margin =
        1
            + links.stream()
                .mapToDouble(
                    link ->
                        link instanceof Link.Nearby near
                            ? near.proximity().radius() + near.proximity().areaRadius()
                            : 0)
                .max()
                .orElse(0);
  }

  void send(Shuffle out, double[] coordinates, int point, Bytes record) throws IOException {
    double x = coordinates[3 * point];
    double y = coordinates[3 * point + 1];
    double z = coordinates[3 * point + 2];
    long own = key(cut(x), cut(y), cut(z));
    for (long i = cut(x - margin); i <= cut(x + margin); i++) {
      for (long j = cut(y - margin); j <= cut(y + margin); j++) {
        for (long k = cut(z - margin); k <= cut(z + margin); k++) {
          long tile = key(i, j, k);
          out.to(out.layout().ofHash(HashCommon.murmurHash3(tile)), PLACE)
              .putLong(tile)
              .putSmall(tile == own ? 1 : 0)
              .putRaw(record);
        }
      }
    }
  }

  private long cut(double coordinate) {
    return (long) ((coordinate + 1.1 * Sphere.RADIUS) / (MARGINS_PER_SIDE * margin));
  }

  private static long key(long i, long j, long k) {
    return i << 42 | j << 21 | k;
  }
}
