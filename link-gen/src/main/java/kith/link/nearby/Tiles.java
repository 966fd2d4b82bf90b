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

  private final double margin;
  private final double side;

  /** Wider tiles have fewer guests, and each is a larger piece of work. */
  private Tiles(List<Link> links, boolean keyed, int marginsPerSide) {
    margin =
        1
            + links.stream()
                .filter(link -> (link.keys() != null) == keyed)
                .map(Link::proximity)
                .filter(Objects::nonNull)
                .mapToDouble(near -> near.radius() + near.areaRadius())
                .max()
                .orElse(0);
    side = marginsPerSide * margin;
  }

  /** For everyone, and the links on places alone. */
  public static Tiles ofPlaces(List<Link> links) {
    return new Tiles(links, false, 12);
  }

  /** For the holders of one key, who are few enough for a tile to take a region. */
  static Tiles ofKeys(List<Link> links) {
    return new Tiles(links, true, 48);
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
    return (long) ((coordinate + 1.1 * Sphere.RADIUS) / side);
  }

  private static long key(long i, long j, long k) {
    return i << 42 | j << 21 | k;
  }
}
