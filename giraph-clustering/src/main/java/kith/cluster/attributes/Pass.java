package kith.cluster.attributes;

/**
 * The passes of {@link AttributePropagation}, which differ in who may move and in what counts most.
 */
enum Pass {
  /**
   * Links count as much as likeness, so a circle's many strings give way to one, and it does not
   * split by the values in which its members differ.
   */
  FORMING(16, 0),

  /** Which communities exist is settled. Likeness decides who belongs where; links break ties. */
  SORTING(10, 5),

  /** Only customers without a community move, so every community stays connected. */
  GROWING(30, 5);

  /** The most rounds. */
  final int rounds;

  private final int squarings;

  Pass(int rounds, int squarings) {
    this.rounds = rounds;
    this.squarings = squarings;
  }

  /** Likeness to the power of 1 or 32. Unlike {@link Math#pow}, this is the same on any machine. */
  double weigh(double likeness) {
    double power = likeness;
    for (int i = 0; i < squarings; i++) {
      power *= power;
    }
    return power;
  }
}
