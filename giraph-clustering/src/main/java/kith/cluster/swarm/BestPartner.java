package kith.cluster.swarm;

import kith.core.network.ValueSets;

/**
 * The habits of a swarm that only seeds the propagation: follow the most similar particle, and keep
 * what the two share.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BestPartner(Swarm swarm, Particle[] particles, Flock flock) implements Encounters.Habits {
  @Override
  public void conclude(int iteration, int own, int partner, double similarity) {
    Particle particle = particles[own];
    if (similarity > particle.fitness) {
      if (similarity >= swarm.threshold()) {
        particle.string = ValueSets.shared(particle.values, particles[partner].values);
      }
      particle.fitness = similarity;
      flock.markBest(own);
    }
    flock.guide(own, partner == Encounters.NOBODY ? own : partner, partner == Encounters.NOBODY);
  }
}
