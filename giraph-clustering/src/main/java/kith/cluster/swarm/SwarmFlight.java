package kith.cluster.swarm;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import java.util.List;
import java.util.TreeMap;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.Seeds;
import kith.core.collect.IntLists;
import kith.core.network.ValueSets;

/**
 * The phase in which the islands fly. Island i lives on slice i modulo the number of slices. The
 * result gives each own customer whose particle has found a string that string's label.
 */
final class SwarmFlight implements Phase<Assignments> {
  private static final long serialVersionUID = 1;

  private final Swarm swarm;
  private final int islandCount;
  private final Slice slice;
  private final long[][] values;
  private final TreeMap<Integer, Island> islands = new TreeMap<>();
  private int iterations;

  /** Launches a particle for each own customer that has {@code values}, which go by index. */
  SwarmFlight(
      Swarm swarm, int islandCount, WorkerGraph graph, Slice slice, long[][] values, Mailbox mail) {
    this.swarm = swarm;
    this.islandCount = islandCount;
    this.slice = slice;
    this.values = values;
    for (int index = 0; index < slice.size(); index++) {
      if (values[index].length > 0) {
        launch(graph, mail, index);
      }
    }
    for (int island = slice.part(); island < islandCount; island += graph.parts().count()) {
      islands.put(island, new Island(swarm, island, graph.parts().customers() / islandCount));
    }
  }

  /**
   * Sends a particle to the place of its anchor, the min-hash of itself and its neighbours, which a
   * circle's members tend to share. Big keys say too little: with only those, its values place it.
   * A swarm that works alone starts anywhere, as the paper's does.
   */
  private void launch(WorkerGraph graph, Mailbox mail, int index) {
    if (!swarm.refines()) {
      Particle particle =
          new Particle(slice.customer(index), values[index], LongArrays.EMPTY_ARRAY);
      send(
          graph,
          mail,
          particle,
          LongArrays.EMPTY_ARRAY,
          Math.floorMod(Seeds.mix(~swarm.seed(), particle.customer), islandCount));
      return;
    }
    long anchor = Seeds.mix(~swarm.seed(), slice.customer(index));
    IntLists neighbours = slice.neighbours();
    for (int i = neighbours.start(index), end = neighbours.end(index); i < end; i++) {
      anchor = Math.min(anchor, Seeds.mix(~swarm.seed(), slice.customer(neighbours.at(i))));
    }
    send(
        graph,
        mail,
        new Particle(slice.customer(index), values[index], LongArrays.EMPTY_ARRAY),
        neighbours.size(index) > 0 ? new long[] {anchor} : values[index],
        Math.floorMod(anchor, islandCount));
  }

  private static void send(
      WorkerGraph graph, Mailbox mail, Particle particle, long[] marks, int island) {
    SwarmMail.Arrival.send(mail, island % graph.parts().count(), island, marks, particle);
  }

  @Override
  public Phase<Assignments> step(WorkerGraph graph, Mailbox mail) {
    for (SwarmMail.Arrival arrival = new SwarmMail.Arrival(mail); arrival.next(); ) {
      requireNonNull(islands.get(arrival.island)).land(arrival.particle, arrival.marks);
    }
    // There is no order before the first flight, nor after a migration.
    SwarmMail.Order order = new SwarmMail.Order(mail);
    if (order.next() && !swarm.refines()) {
      islands.values().forEach(island -> island.hear(order.strings));
    }
    if (order.land) {
      sendFindings(graph, mail, Lists.transform(order.strings, SwarmMaster.Held::values));
      return (sameGraph, nextMail) -> new Done<>(findings(nextMail));
    }
    if (swarm.refines()) {
      adopt(Lists.transform(order.strings, SwarmMaster.Held::values));
    }
    if (order.migrate) {
      migrate(graph, mail);
    } else {
      flyAndReport(mail);
    }
    return this;
  }

  /** A particle that has found nothing takes the best string from any island that it fits. */
  private void adopt(List<long[]> shared) {
    for (Island island : islands.values()) {
      for (Particle particle : island.particles()) {
        for (int i = 0; i < shared.size() && particle.string.length == 0; i++) {
          if (ValueSets.dice(particle.values, shared.get(i)) >= swarm.threshold()) {
            particle.string = shared.get(i);
          }
        }
      }
    }
  }

  /** A migrant has met nobody like it, so it lands by its values, anchor or not. */
  private void migrate(WorkerGraph graph, Mailbox mail) {
    long wave = Seeds.mix(swarm.seed(), -iterations);
    islands.forEach((number, island) ->
        island
            .particles()
            .removeIf(particle -> {
              boolean leaves = particle.fitness < swarm.migrationThreshold();
              if (leaves) {
                send(
                    graph,
                    mail,
                    particle,
                    swarm.refines() ? particle.values : LongArrays.EMPTY_ARRAY,
                    Motion.neighbourOf(number, islandCount, Seeds.mix(wave, particle.customer)));
              }
              return leaves;
            }));
  }

  private void flyAndReport(Mailbox mail) {
    int stretch = Math.min(swarm.interval(), swarm.iterations() - iterations);
    SwarmMail.Flown.send(mail, iterations + stretch);
    for (Island island : islands.values()) {
      island.fly(iterations, stretch);
      Object2IntOpenCustomHashMap<long[]> support = Island.holders(List.of(island));
      for (SwarmMaster.Held held :
          SwarmMaster.best(
              support,
              iterations + stretch == swarm.iterations()
                  ? support.size()
                  : swarm.sharedStrings())) {
        SwarmMail.Support.send(mail, held.values(), held.holders());
      }
    }
    iterations += stretch;
  }

  private void sendFindings(WorkerGraph graph, Mailbox mail, List<long[]> strings) {
    Object2IntOpenCustomHashMap<long[]> ids = Island.holders(islands.values());
    for (int id = 0; id < strings.size(); id++) {
      ids.replace(strings.get(id), id);
    }
    for (Island island : islands.values()) {
      mail.countOperations(island.comparisons());
      for (Particle particle : island.particles()) {
        if (particle.string.length > 0) {
          SwarmMail.Finding.send(
              mail,
              graph.parts().of(particle.customer),
              particle.customer,
              ids.getInt(particle.string));
        }
      }
    }
  }

  private static Assignments findings(Mailbox mail) {
    Assignments labels = new Assignments();
    for (SwarmMail.Finding finding = new SwarmMail.Finding(mail); finding.next(); ) {
      labels.add(finding.customer, finding.label);
    }
    return labels;
  }
}
