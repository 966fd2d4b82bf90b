package kith.link.geo;

/**
 * Places as points in space, in metres from the Earth's centre. A grid of cubes over them has no
 * date line and no pole, and a straight line orders pairs just as the great circle does.
 */
public final class Sphere {
  public static final double RADIUS = 6_371_008.8;

  private Sphere() {}

  public static double[] point(double latitude, double longitude) {
    // StrictMath gives the same last bit on every machine.
    double across = RADIUS * StrictMath.cos(Math.toRadians(latitude));
    return new double[] {
      across * StrictMath.cos(Math.toRadians(longitude)),
      across * StrictMath.sin(Math.toRadians(longitude)),
      RADIUS * StrictMath.sin(Math.toRadians(latitude))
    };
  }

  public static double latitude(double[] point) {
    return Math.toDegrees(StrictMath.atan2(point[2], StrictMath.hypot(point[0], point[1])));
  }

  public static double longitude(double[] point) {
    return Math.toDegrees(StrictMath.atan2(point[1], point[0]));
  }

  /** The great-circle distance between the ends of a straight line of this length. */
  public static double arc(double chord) {
    return 2 * RADIUS * StrictMath.asin(chord / (2 * RADIUS));
  }

  public static double chord(double arc) {
    return 2 * RADIUS * StrictMath.sin(arc / (2 * RADIUS));
  }
}
