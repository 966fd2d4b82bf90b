package kith.link.nearby;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Objects;
import kith.link.geo.Sphere;
import kith.link.model.Link;

/**
 * Cuts space into cubes for {@link NearbyJob}. A place goes to its own cube, which weighs its
 * pairs, and as a guest to every cube so near that it could change the weight of a pair there.
 */
public final class Tiles {

  /** Wider tiles have fewer guests, but a city's would not fit in a reducer. */
  private static final int MARGINS_PER_SIDE = 12;

  private final double margin;

  public Tiles(List<Link> links) {
    margin =
        1
            + links.stream()
                .map(Link::proximity)
                .filter(Objects::nonNull)
                .mapToDouble(near -> near.radius() + near.areaRadius())
                .max()
                .orElse(0);
  }

  /** Lists every tile that needs to know of a point, and returns the one that it lies in. */
  public long find(double[] point, LongArrayList reached) {
    reached.clear();
    for (long i = cut(point[0] - margin); i <= cut(point[0] + margin); i++) {
      for (long j = cut(point[1] - margin); j <= cut(point[1] + margin); j++) {
        for (long k = cut(point[2] - margin); k <= cut(point[2] + margin); k++) {
          reached.add(key(i, j, k));
        }
      }
    }
    return key(cut(point[0]), cut(point[1]), cut(point[2]));
  }

  private long cut(double coordinate) {
    return (long) ((coordinate + 1.1 * Sphere.RADIUS) / (MARGINS_PER_SIDE * margin));
  }

  private static long key(long i, long j, long k) {
    return i << 42 | j << 21 | k;
  }
}
