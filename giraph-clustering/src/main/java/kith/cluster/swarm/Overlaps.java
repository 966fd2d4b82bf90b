package kith.cluster.swarm;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.stream.IntStream;
import kith.cluster.bsp.Finished;
import kith.cluster.bsp.Phase;
import kith.cluster.bsp.Post;
import kith.cluster.bsp.Slice;
import kith.cluster.bsp.World;
import kith.cluster.components.Cells;
import kith.cluster.components.Components;
import kith.core.network.Groups;
import kith.core.network.IntLists;
import kith.core.network.Parts;
import org.jspecify.annotations.Nullable;

/**
 * Splits each string's holders into connected communities. A customer becomes one stand-in for each
 * string that it may hold, so the components of the stand-ins are found as any others are.
 */
final class Overlaps implements Phase {
  private static final long serialVersionUID = 1;

  private final Slice slice;
  private final int[] held;
  private final int overlap;
  private @Nullable Phase ofStandIns;

  private Overlaps(Slice slice, int[] held, int overlap) {
    this.slice = slice;
    this.held = held;
    this.overlap = overlap;
  }

  static Phase start(Slice slice, int[] held, int overlap, Post post) {
    Overlaps overlaps = new Overlaps(slice, held, overlap);
    Cells.Announcer cells = new Cells.Announcer(post);
    for (int place = 0; place < slice.size() * overlap; place++) {
      if (held[place] != Spreading.NONE) {
        cells.add(slice.group(place / overlap), held[place], overlaps.standIn(place));
      }
    }
    return overlaps;
  }

  private int standIn(int place) {
    return slice.customer(place / overlap) * overlap + place % overlap;
  }

  @Override
  public Phase step(World world, Post post) throws IOException {
    Parts parts =
        new Parts(
            IntStream.range(0, world.parts().count())
                .mapToObj(part -> world.parts().size(part) * overlap)
                .toList());
    World scaled =
        new World(parts, world.groups(), world.cover(), world.minProbability(), world.reader());
    ofStandIns = ofStandIns == null ? connect(scaled, post) : ofStandIns.step(scaled, post);
    if (!(ofStandIns instanceof Finished finished)) {
      return this;
    }
    IntArrayList memberships = finished.memberships();
    for (int i = 0; i < memberships.size(); i += 2) {
      memberships.set(i, memberships.getInt(i) / overlap);
    }
    return finished;
  }

  private Phase connect(World scaled, Post post) {
    IntArrayList ends = new IntArrayList();
    IntLists neighbours = slice.neighbours();
    for (int place = 0; place < slice.size() * overlap; place++) {
      int index = place / overlap;
      if (held[place] == Spreading.NONE) {
        continue;
      }
      Post.add(ends, standIn(place), standIn(place)); // A slice leaves out whoever has no edge.
      for (int i = neighbours.start(index); i < neighbours.end(index); i++) {
        int other = neighbours.at(i);
        for (int theirs = other * overlap;
            theirs < (other + 1) * overlap && slice.customer(other) < slice.customer(index);
            theirs++) {
          if (held[theirs] == held[place]) {
            Post.add(ends, standIn(place), standIn(theirs));
          }
        }
      }
    }
    Slice standIns = Slice.withoutGroups(scaled, slice.part(), ends, slice.edgeEnds());
    Cells cells = new Cells(scaled, post);
    Components components = new Components(standIns, new int[standIns.sizeWithGhosts()], cells);
    for (int place = 0; place < slice.size() * overlap; place++) {
      if (held[place] != Spreading.NONE && slice.group(place / overlap) != Groups.NONE) {
        components.join(standIn(place), cells.anchor(slice.group(place / overlap), held[place]));
      }
    }
    return components.flush(scaled, post);
  }
}
