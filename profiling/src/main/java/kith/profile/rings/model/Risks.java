package kith.profile.rings.model;

import com.google.common.collect.Streams;
import java.io.Serializable;
import java.util.HashMap;
import java.util.stream.Stream;

/**
 * What holding a key of each class says about a customer, learnt from the known cases. If those who
 * share a home with a known case are no more often cases themselves, then a home says nothing.
 */
public final class Risks implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each class starts as if it had so many holders with the usual rate. */
  private static final double PRIOR_HOLDERS = 10;

  /**
   * A key with no known case makes leads only if its class has so many times the usual rate, and so
   * many cases.
   */
  private static final double LEAST_LIFT = 3;

  private static final int LEAST_CASES = 10;

  /** A key that says nothing still makes a lead, with this part of the usual rate. */
  private static final double LEAST_EXCESS = 0.05;

  /**
   * Only some fraud is known. The worst class shows how much, and this is the least that is
   * assumed.
   */
  private static final double LEAST_KNOWN = 0.2;

  /** One key is never as sure as a ring. */
  private static final double MOST = 0.9;

  private final HashMap<KeyClass, Double> besideCase = new HashMap<>();
  private final HashMap<KeyClass, Double> alone = new HashMap<>();
  private final double rate;
  private final double known;

  /** {@code rate} is the part of all customers who are known cases. */
  public Risks(Census census, double rate) {
    census.classes.forEach((kind, counts) -> {
      besideCase.put(
          kind, (counts.exposedCases + PRIOR_HOLDERS * rate) / (counts.exposed + PRIOR_HOLDERS));
      long cases = counts.cases - counts.exposedCases;
      double own =
          (cases + PRIOR_HOLDERS * rate) / (counts.holders - counts.exposed + PRIOR_HOLDERS);
      if (cases >= LEAST_CASES && own >= LEAST_LIFT * rate) {
        alone.put(kind, own);
      }
    });
    this.rate = rate;
    known =
        Streams.concat(
                Stream.of(LEAST_KNOWN + rate),
                besideCase.values().stream(),
                alone.values().stream())
            .max(Double::compare)
            .orElseThrow();
  }

  /** From 0 to 1; 0 if the key makes no lead. Only what passes the usual rate counts. */
  public double of(KeyClass kind, boolean withKnownCase) {
    double risk =
        Math.max(
            alone.getOrDefault(kind, 0.0), withKnownCase ? besideCase.getOrDefault(kind, 0.0) : 0);
    return MOST * Math.max(risk - rate, LEAST_EXCESS * Math.min(risk, rate)) / (known - rate);
  }
}
