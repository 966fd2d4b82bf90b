package kith.cluster.swarm;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import java.io.IOException;
import java.util.List;
import java.util.TreeMap;
import kith.cluster.bsp.Phase;
import kith.cluster.bsp.Post;
import kith.cluster.bsp.Slice;
import kith.cluster.bsp.World;
import kith.core.Seeds;
import kith.core.network.ValueSets;

/** The phase in which the islands fly. Island i lives on slice i modulo the number of slices. */
final class Flying implements Phase {
  private static final long serialVersionUID = 1;

  /** Island, particle. */
  private static final int ARRIVALS = 0;

  /** Customer, cluster id. */
  static final int FINDINGS = 1;

  private final Swarm swarm;
  private final int islandCount;
  private final Slice slice;
  private final long[][] values;
  private final TreeMap<Integer, Island> islands = new TreeMap<>();
  private int iterations;

  /** Sends a particle for each own customer that has values and links to a random island. */
  Flying(Swarm swarm, int islandCount, World world, Slice slice, Post post) throws IOException {
    this.swarm = swarm;
    this.islandCount = islandCount;
    this.slice = slice;
    long[][] ofPart = world.reader().values(slice.part());
    values = new long[slice.size()][];
    for (int index = 0; index < slice.size(); index++) {
      int customer = slice.customer(index);
      values[index] = ofPart[customer - world.parts().start(slice.part())];
      if (values[index].length > 0) {
        send(
            world,
            post,
            new Particle(customer, values[index]),
            Math.floorMod(Seeds.mix(~swarm.seed(), customer), islandCount));
      }
    }
    for (int island = slice.part(); island < islandCount; island += world.parts().count()) {
      islands.put(island, new Island(swarm, island, world.parts().customers() / islandCount));
    }
  }

  private static void send(World world, Post post, Particle particle, int island) {
    IntArrayList records = post.to(island % world.parts().count(), ARRIVALS);
    records.add(island);
    particle.write(records);
  }

  @Override
  public Phase step(World world, Post post) {
    for (Records arrivals = new Records(post.received(ARRIVALS)); arrivals.hasNext(); ) {
      requireNonNull(islands.get(arrivals.nextInt())).land(Particle.read(arrivals));
    }
    Records answer = new Records(post.fromMaster());
    int order = answer.hasNext() ? answer.nextInt() : SwarmMaster.FLY_ON;
    List<long[]> strings = answer.remainingValues();
    if (order == SwarmMaster.LAND) {
      return land(world, post, strings);
    }
    adopt(strings);
    if (order == SwarmMaster.MIGRATE) {
      migrate(world, post);
    } else {
      flyAndReport(post);
    }
    return this;
  }

  /** A particle that has found nothing takes the best string from any island that it fits. */
  private void adopt(List<long[]> shared) {
    for (Island island : islands.values()) {
      for (Particle particle : island.particles()) {
        for (int i = 0; i < shared.size() && particle.strings.isEmpty(); i++) {
          if (ValueSets.dice(particle.values, shared.get(i)) >= swarm.threshold()) {
            particle.remember(shared.get(i));
          }
        }
      }
    }
  }

  private void migrate(World world, Post post) {
    long wave = Seeds.mix(swarm.seed(), -iterations);
    islands.forEach(
        (number, island) ->
            island
                .particles()
                .removeIf(
                    particle -> {
                      boolean leaves = particle.fitness < swarm.migrationThreshold();
                      if (leaves) {
                        send(
                            world,
                            post,
                            particle,
                            Motion.neighbourOf(
                                number, islandCount, Seeds.mix(wave, particle.customer)));
                      }
                      return leaves;
                    }));
  }

  private void flyAndReport(Post post) {
    int stretch = Math.min(swarm.interval(), swarm.iterations() - iterations);
    post.toMaster().add(iterations + stretch);
    for (Island island : islands.values()) {
      island.fly(iterations, stretch);
      Object2IntOpenCustomHashMap<long[]> support =
          new Object2IntOpenCustomHashMap<>(LongArrays.HASH_STRATEGY);
      island
          .particles()
          .forEach(particle -> particle.strings.forEach(string -> support.addTo(string, 1)));
      for (SwarmMaster.Held held :
          SwarmMaster.best(
              support,
              iterations + stretch == swarm.iterations()
                  ? support.size()
                  : SwarmMaster.SHARED_STRINGS)) {
        post.toMaster().add(held.holders());
        Records.add(post.toMaster(), held.values());
      }
    }
    iterations += stretch;
  }

  /** Tells each customer's slice the cluster ids of the strings that its particle remembers. */
  private Phase land(World world, Post post, List<long[]> catalogue) {
    Object2IntOpenCustomHashMap<long[]> ids =
        new Object2IntOpenCustomHashMap<>(catalogue.size(), LongArrays.HASH_STRATEGY);
    catalogue.forEach(string -> ids.put(string, ids.size()));
    for (Island island : islands.values()) {
      post.count(island.comparisons());
      for (Particle particle : island.particles()) {
        particle.strings.forEach(
            string ->
                Post.add(
                    post.to(world.parts().of(particle.customer), FINDINGS),
                    particle.customer,
                    ids.getInt(string)));
      }
    }
    return new Spreading(swarm, slice, values, catalogue.toArray(long[][]::new));
  }
}
