package kith.profile.rings;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Collections2;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kith.core.measure.Totals;
import kith.core.stage.Network;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.graph.ConnectedSets;
import kith.mapreduce.graph.Vertex;
import kith.mapreduce.task.Task;
import kith.profile.leads.Clue;
import kith.profile.rings.keys.BigKeys;
import kith.profile.rings.model.KnownCases;
import kith.profile.rings.model.Shape;
import kith.profile.rings.model.ShapeFinder;
import kith.profile.rings.model.Tie;
import kith.profile.rings.model.UsualAmounts;

/**
 * Finds the shapes in each connected set of suspects, and weighs each with its known cases and its
 * money.
 */
final class RingJudge implements ConnectedSets.Sink {
  /** Innocence gives hundreds of anything weaker. */
  private static final double LEAST_BITS = -8;

  /** How sure a member is, beside one who holds several of a ring's own ties. */
  private static final double WITH_ONE_TIE = 0.9;

  private static final double ON_THE_EDGE = 0.6;

  /** {@code rate} is the part of all customers who are known cases. */
  record Plan(Network network, UsualAmounts usual, double rate) implements ConnectedSets.Handler {
    @Override
    public ConnectedSets.Sink open(Task task, int round) throws IOException {
      return new RingJudge(task, this);
    }
  }

  private final Plan plan;
  private final Reasons reasons;
  private final Shuffle out;

  private RingJudge(Task task, Plan plan) throws IOException {
    this.plan = plan;
    reasons = new Reasons(plan.network, Suppliers.memoize(() -> readBigKeys(task, plan.network)));
    out = task.spool(RankingJob.INPUT, Layout.ONE_BUCKET);
  }

  private static BigKeys readBigKeys(Task task, Network network) {
    try {
      return new BigKeys(task.conf(), network);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void take(List<Vertex> set) throws IOException {
    if (set.size() < 3) {
      return;
    }
    Map<Integer, Suspect> suspects =
        Maps.uniqueIndex(
            Lists.transform(set, vertex -> Suspect.of(vertex, plan.network.measures())),
            Suspect::number);
    for (Shape shape :
        ShapeFinder.find(
            suspects.values().stream().flatMap(suspect -> suspect.ties().stream()).toList())) {
      List<Suspect> members =
          Arrays.stream(shape.members())
              .mapToObj(number -> requireNonNull(suspects.get(number)))
              .toList();
      UsualAmounts.Unusual money = plan.usual.of(Lists.transform(members, Suspect::totals));
      double bits =
          shape.bits()
              + KnownCases.bits(
                  members.size(), (int) members.stream().filter(Suspect::known).count(), plan.rate)
              + (money == null ? 0 : money.bits());
      if (bits >= LEAST_BITS) {
        Totals totals = new Totals(plan.network.measures());
        members.forEach(member -> totals.addAll(member.totals()));
        RankingJob.Candidate.send(
            out,
            new Ring(
                bits,
                reasons.of(shape, members, money),
                totals.cells(),
                withClues(shape, members, Ring.scoreOf(bits))));
      }
    }
  }

  /** A search by breadth from the known cases gives each member its nearest one. */
  private static List<Ring.Member> withClues(Shape shape, List<Suspect> members, double score) {
    ListMultimap<Integer, Tie> tiesOf = ArrayListMultimap.create();
    shape
        .ties()
        .forEach(tie -> Arrays.stream(tie.holders()).forEach(holder -> tiesOf.put(holder, tie)));
    Map<Integer, Clue> paths = new HashMap<>();
    Deque<Integer> queue = new ArrayDeque<>();
    for (Suspect known : Collections2.filter(members, Suspect::known)) {
      paths.put(known.number(), new Clue(0, 0, known.id(), 0, ""));
      queue.add(known.number());
    }
    while (!queue.isEmpty()) {
      Clue from = requireNonNull(paths.get(queue.element()));
      for (Tie tie : tiesOf.get(queue.remove())) {
        for (int holder : tie.holders()) {
          if (paths.putIfAbsent(
                  holder,
                  new Clue(
                      0,
                      0,
                      from.nearestCase(),
                      from.steps() + 1,
                      tie.name() + (from.steps() == 0 ? "" : " > " + from.via())))
              == null) {
            queue.add(holder);
          }
        }
      }
    }
    List<Ring.Member> found = new ArrayList<>();
    for (Suspect member : members) {
      List<Tie> own = tiesOf.get(member.number());
      long central = own.stream().filter(tie -> !shape.outer().contains(tie)).count();
      Clue path = paths.getOrDefault(member.number(), new Clue(0, 0, "", 0, own.get(0).name()));
      double sure = central > 1 ? 1 : central == 1 ? WITH_ONE_TIE : ON_THE_EDGE;
      found.add(
          new Ring.Member(
              member.number(),
              member.id(),
              member.label(),
              member.known(),
              new Clue(score * sure, 0, path.nearestCase(), path.steps(), path.via())));
    }
    return found;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
