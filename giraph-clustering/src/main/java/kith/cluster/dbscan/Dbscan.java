package kith.cluster.dbscan;

import java.util.Arrays;
import kith.cluster.bsp.Algorithm;
import kith.cluster.bsp.Phase;
import kith.cluster.bsp.Post;
import kith.cluster.bsp.Slice;
import kith.cluster.bsp.World;
import kith.cluster.components.Cells;
import kith.cluster.components.Components;
import kith.core.network.Groups;

/**
 * DBSCAN (Ester, Kriegel, Sander and Xu, 1996) on the kept edges. Core points are grouped by their
 * connected components. Any other point joins its most strongly linked core point, the smallest
 * such customer in a tie, or is noise.
 *
 * @param minPoints the neighbours of a core point, itself not counted
 */
public record Dbscan(int minPoints) implements Algorithm {
  private static final int CORE = 0;

  /** Customer, class. */
  private static final int CORES = 0;

  @Override
  public String name() {
    return "dbscan";
  }

  /** The bits of the weight, which sort as it does; negated if big keys already make this edge. */
  @Override
  public long edgeValue(World world, double probability, double groupProbability) {
    long bits = Double.doubleToLongBits(probability);
    return world.kept(groupProbability) ? -bits : bits;
  }

  @Override
  public Phase start(World world, Slice slice, Post post) {
    int[] groupDegrees = world.cover().degreesUpTo(minPoints);
    int[] classes = new int[slice.sizeWithGhosts()];
    Arrays.fill(classes, Components.NO_CLASS);
    for (int index = 0; index < slice.size(); index++) {
      long degree = slice.group(index) == Groups.NONE ? 0 : groupDegrees[slice.group(index)];
      for (int i = slice.neighbours().start(index); i < slice.neighbours().end(index); i++) {
        degree += slice.value(i) > 0 ? 1 : 0;
      }
      if (degree >= minPoints) {
        classes[index] = CORE;
        slice.publish(post, CORES, index, CORE);
      }
    }
    Cells.announce(slice, classes, post);
    return new Connecting(slice, classes);
  }

  private static final class Connecting implements Phase {
    private static final long serialVersionUID = 1;

    private final Slice slice;
    private final int[] classes;

    Connecting(Slice slice, int[] classes) {
      this.slice = slice;
      this.classes = classes;
    }

    @Override
    public Phase step(World world, Post post) {
      int[] cores = post.received(CORES);
      for (int i = 0; i < cores.length; i += 2) {
        classes[slice.indexOf(cores[i])] = CORE;
      }
      Cells cells = new Cells(world, post);
      Components components = new Components(slice, classes, cells);
      Groups.Neighbours neighbours = world.groups().new Neighbours();
      int group = Groups.NONE;
      Tie ofGroup = Tie.NONE;
      for (int index = 0; index < slice.size(); index++) {
        if (classes[index] == CORE) {
          continue;
        }
        if (slice.group(index) != group) {
          group = slice.group(index);
          ofGroup = strongestThroughKeys(world, neighbours, cells, group);
        }
        Tie strongest = ofGroup;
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
      return components.flush(world, post);
    }

    private static Tie strongestThroughKeys(
        World world, Groups.Neighbours neighbours, Cells cells, int group) {
      Tie strongest = Tie.NONE;
      for (int i = neighbours.load(group) - 1; i >= 0; i--) {
        int other = neighbours.group(i);
        int core = cells.smallest(other, CORE);
        if (core >= 0 && world.kept(neighbours.probability(other))) {
          strongest = strongest.or(neighbours.probability(other), core);
        }
      }
      return strongest;
    }
  }

  /** An edge to a core point. */
  private record Tie(double probability, int core) {
    static final Tie NONE = new Tie(0, -1);

    Tie or(double otherProbability, int otherCore) {
      boolean stronger =
          otherProbability > probability || (otherProbability == probability && otherCore < core);
      return stronger ? new Tie(otherProbability, otherCore) : this;
    }
  }
}
