package kith.link.model;

import java.io.Serializable;

/**
 * How distance and crowding weigh on a link between neighbours. docs/links.md gives the reasons.
 *
 * @param radius metres; nobody farther apart is linked
 * @param areaRadius metres; the density of strangers is taken within this
 * @param kin how many true matches a customer is expected to have nearby
 * @param floor a pair worth less than this is not linked
 */
public record Proximity(double radius, double areaRadius, double kin, double floor)
    implements Serializable {
  /**
   * What a pair is worth.
   *
   * @param density strangers who would match as well, per square metre
   * @param building metres; the radius of the ground that one address stands for
   */
  public double worth(double distance, double density, double building) {
    double squared = distance * distance / (radius * radius);
    double strangers = density * Math.PI * (distance * distance + building * building);
    return Math.max(0, 1 - squared * squared) * kin / (kin + strangers);
  }
}
