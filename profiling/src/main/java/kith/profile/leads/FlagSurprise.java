package kith.profile.leads;

import kith.core.stage.Network;
import org.apache.commons.math3.distribution.HypergeometricDistribution;

/** How unlikely a community's share of known cases is: -log10 of the chance of so many or more. */
public record FlagSurprise(int customers, int flagged) {
  public FlagSurprise(Network network) {
    this(network.parts().customers(), (int) network.flagged());
  }

  /** The chance is that of drawing the members at random from all customers. */
  public double of(int size, int hits) {
    if (hits == 0) {
      return 0;
    }
    HypergeometricDistribution draws =
        new HypergeometricDistribution(null, customers, flagged, size);
    if (hits <= draws.getNumericalMean()) {
      return Math.max(0, -Math.log10(draws.upperCumulativeProbability(hits)));
    }
    // The terms may be far too small for a double, so they are summed relative to the first.
    double first = draws.logProbability(hits);
    double sum = 0;
    double term = 1;
    for (int more = hits + 1; term > 1e-17; more++) {
      sum += term;
      term = Math.exp(draws.logProbability(more) - first);
    }
    return -(first + Math.log(sum)) / Math.log(10);
  }
}
