package kith.cluster.dbscan;

import java.util.Arrays;
import kith.cluster.components.Components;
import kith.cluster.components.GroupComponents;
import kith.cluster.components.Numbering;
import kith.cluster.engine.Algorithm;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.GhostUpdate;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Memberships;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.network.Groups;

/**
 * DBSCAN (Ester, Kriegel, Sander and Xu, 1996) on the kept edges. A customer is a core point if
 * degree(u) >= minPoints. Core points are grouped by their connected components. Any other point
 * joins its most strongly linked core point, the smallest such customer in a tie, or is noise.
 *
 * <p>Cost: degrees come from the sizes of groups, so one pass over the ordinary edges and the group
 * edges, and then that of {@link Components}.
 *
 * @param minPoints the neighbours of a core point, itself not counted
 */
public record Dbscan(int minPoints) implements Algorithm {
  private static final int CORE = 0;

  @Override
  public String name() {
    return "dbscan";
  }

  @Override
  public String adviceIfNone() {
    return "No customer has enough neighbours: try a lower --min-points.";
  }

  /** The bits of the weight, which sort as it does; negated if big keys already make this edge. */
  @Override
  public long edgeValue(WorkerGraph graph, double probability, double groupProbability) {
    long bits = Double.doubleToLongBits(probability);
    return graph.kept(groupProbability) ? -bits : bits;
  }

  @Override
  public Phase<Memberships> start(Slice slice, WorkerGraph graph, Mailbox mail) {
    int[] classes = findCores(slice, graph, mail);
    Phase<Assignments> connecting =
        (sameGraph, nextMail) -> connect(slice, classes, sameGraph, nextMail);
    return connecting.then(Numbering.of(slice));
  }

  /** Puts the own core points in one class, and tells the other slices of them. */
  private int[] findCores(Slice slice, WorkerGraph graph, Mailbox mail) {
    int[] groupDegrees = graph.cover().degreesUpTo(minPoints);
    int[] classes = new int[slice.sizeWithGhosts()];
    Arrays.fill(classes, Components.NO_CLASS);
    for (int index = 0; index < slice.size(); index++) {
      long degree = slice.group(index) == Groups.NONE ? 0 : groupDegrees[slice.group(index)];
      for (int i = slice.neighbours().start(index); i < slice.neighbours().end(index); i++) {
        degree += slice.value(i) > 0 ? 1 : 0;
      }
      if (degree >= minPoints) {
        classes[index] = CORE;
        slice.publish(mail, index, CORE);
      }
    }
    GroupComponents.announce(slice, classes, mail);
    return classes;
  }

  /** Starts on the core points' components, with each other point joined to its core point. */
  private static Phase<Assignments> connect(
      Slice slice, int[] classes, WorkerGraph graph, Mailbox mail) {
    for (GhostUpdate core = new GhostUpdate(mail); core.next(); ) {
      classes[slice.indexOf(core.customer)] = CORE;
    }
    GroupComponents cells = new GroupComponents(graph, mail);
    Components components = new Components(slice, classes, cells);
    Groups.Neighbours neighbours = graph.groups().new Neighbours();
    int group = Groups.NONE;
    CoreEdge ofGroup = CoreEdge.NONE;
    for (int index = 0; index < slice.size(); index++) {
      if (classes[index] == CORE) {
        continue;
      }
      if (slice.group(index) != group) {
        group = slice.group(index);
        ofGroup = strongestThroughKeys(graph, neighbours, cells, group);
      }
      CoreEdge strongest = ofGroup;
      for (int i = slice.neighbours().start(index); i < slice.neighbours().end(index); i++) {
        int other = slice.neighbours().at(i);
        if (classes[other] == CORE) {
          strongest =
              strongest.or(
                  Double.longBitsToDouble(Math.abs(slice.value(i))), slice.customer(other));
        }
      }
      if (strongest.probability > 0) {
        components.join(slice.customer(index), strongest.core);
      }
    }
    return components.flush(graph, mail);
  }

  private static CoreEdge strongestThroughKeys(
      WorkerGraph graph, Groups.Neighbours neighbours, GroupComponents cells, int group) {
    CoreEdge strongest = CoreEdge.NONE;
    for (int i = neighbours.load(group) - 1; i >= 0; i--) {
      int other = neighbours.group(i);
      int core = cells.smallest(other, CORE);
      if (core >= 0 && graph.kept(neighbours.probability(other))) {
        strongest = strongest.or(neighbours.probability(other), core);
      }
    }
    return strongest;
  }

  /** An edge to a core point. */
  private record CoreEdge(double probability, int core) {
    static final CoreEdge NONE = new CoreEdge(0, -1);

    /** The stronger of this edge and another. */
    CoreEdge or(double otherProbability, int otherCore) {
      boolean stronger =
          otherProbability > probability || (otherProbability == probability && otherCore < core);
      return stronger ? new CoreEdge(otherProbability, otherCore) : this;
    }
  }
}
