package kith.cluster.bsp;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;

/**
 * The first phase. An edge is stored at one end, so each slice passes its edges to the other ends.
 */
public record Loading(Algorithm algorithm, int part) implements Phase {
  /** Customer, other, and the two halves of the edge's value. */
  private static final int EDGES = 0;

  @Override
  public Phase step(World world, Post post) throws IOException {
    IntArrayList ends = new IntArrayList();
    LongArrayList values = new LongArrayList();
    long[] edgeEnds = {world.cover().edgeEnds(part, world.parts().count())};
    world
        .reader()
        .edges(
            part,
            edge -> {
              if (!world.kept(edge.getProbability())) {
                return;
              }
              edgeEnds[0] += world.kept(edge.getGroupProbability()) ? 0 : 2;
              long value =
                  algorithm.edgeValue(world, edge.getProbability(), edge.getGroupProbability());
              if (value != 0) {
                Post.add(ends, edge.getCustomer(), edge.getOther());
                values.add(value);
                int otherPart = world.parts().of(edge.getOther());
                if (otherPart != part) {
                  Post.add(post.to(otherPart, EDGES), edge.getCustomer(), edge.getOther());
                  Post.add(post.to(otherPart, EDGES), (int) (value >> 32), (int) value);
                }
              }
            });
    return new Building(this, ends, values, edgeEnds[0]);
  }

  private record Building(Loading loading, IntArrayList ends, LongArrayList values, long edgeEnds)
      implements Phase {
    @Override
    public Phase step(World world, Post post) throws IOException {
      int[] edges = post.received(EDGES);
      for (int i = 0; i < edges.length; i += 4) {
        Post.add(ends, edges[i], edges[i + 1]);
        values.add((long) edges[i + 2] << 32 | Integer.toUnsignedLong(edges[i + 3]));
      }
      Slice slice =
          new Slice(
              world,
              loading.part,
              world.reader().groupMembers(loading.part),
              ends,
              values,
              edgeEnds);
      return loading.algorithm.start(world, slice, post);
    }
  }
}
