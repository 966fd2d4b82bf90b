package kith.cluster.swarm;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * The twelve functions of the paper's table 1, on their usual domains. The last six have two axes.
 */
public enum TestFunction {
  RASTRIGIN(5.12, 0),
  ACKLEY(32.768, 0),
  GRIEWANK(600, 0),
  ROSENBROCK(5, 0),
  SCHWEFEL(500, 0),
  SPHERE(5.12, 0),
  BEALE(4.5, 0),
  BOOTH(10, 0),
  GOLDSTEIN_PRICE(2, 3),
  EASOM(100, -1),
  MATYAS(10, 0),
  SCHAFFER_2(100, 0);

  private final double bound;
  private final double optimum;

  TestFunction(double bound, double optimum) {
    this.bound = bound;
    this.optimum = optimum;
  }

  /** Every coordinate lies within this of 0. */
  double bound() {
    return bound;
  }

  public double optimum() {
    return optimum;
  }

  public int dimensions(int wanted) {
    return compareTo(SPHERE) <= 0 ? wanted : 2;
  }

  double at(double[] p) {
    double x = p[0];
    double y = p[1];
    return switch (this) {
      case RASTRIGIN -> sum(p, v -> v * v + 10 - 10 * Math.cos(2 * Math.PI * v));
      case ACKLEY ->
          20
              + Math.E
              - 20 * Math.exp(-0.2 * Math.sqrt(sum(p, v -> v * v) / p.length))
              - Math.exp(sum(p, v -> Math.cos(2 * Math.PI * v)) / p.length);
      case GRIEWANK ->
          1
              + sum(p, v -> v * v) / 4000
              - IntStream.range(0, p.length)
                  .mapToDouble(i -> Math.cos(p[i] / Math.sqrt(i + 1)))
                  .reduce(1, (a, b) -> a * b);
      case ROSENBROCK ->
          IntStream.range(1, p.length)
              .mapToDouble(i -> 100 * square(p[i] - square(p[i - 1])) + square(1 - p[i - 1]))
              .sum();
      case SCHWEFEL -> sum(p, v -> 418.9828872724338 - v * Math.sin(Math.sqrt(Math.abs(v))));
      case SPHERE -> sum(p, v -> v * v);
      case BEALE ->
          square(1.5 - x + x * y)
              + square(2.25 - x + x * y * y)
              + square(2.625 - x + x * y * y * y);
      case BOOTH -> square(x + 2 * y - 7) + square(2 * x + y - 5);
      case GOLDSTEIN_PRICE ->
          (1 + square(x + y + 1) * (19 - 14 * x + 3 * x * x - 14 * y + 6 * x * y + 3 * y * y))
              * (30
                  + square(2 * x - 3 * y)
                      * (18 - 32 * x + 12 * x * x + 48 * y - 36 * x * y + 27 * y * y));
      case EASOM ->
          -Math.cos(x) * Math.cos(y) * Math.exp(-square(x - Math.PI) - square(y - Math.PI));
      case MATYAS -> 0.26 * (x * x + y * y) - 0.48 * x * y;
      case SCHAFFER_2 ->
          0.5 + (square(Math.sin(x * x - y * y)) - 0.5) / square(1 + 0.001 * (x * x + y * y));
    };
  }

  private static double sum(double[] point, DoubleUnaryOperator term) {
    double sum = 0;
    for (double coordinate : point) {
      sum += term.applyAsDouble(coordinate);
    }
    return sum;
  }

  private static double square(double value) {
    return value * value;
  }
}
