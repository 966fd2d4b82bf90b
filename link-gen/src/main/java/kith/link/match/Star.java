package kith.link.match;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.graph.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * A record with all its scored pairs.
 *
 * @param values as in a {@link StoredRecord}, and so are {@code copies} and {@code ids}
 */
record Star(int number, Bytes values, int copies, Bytes ids, List<Ray> rays) {
  /** A pair with another record. Only the record with the lower number has its {@link Evidence}. */
  record Ray(int other, double probability, Bytes evidence) {}

  Vertex toVertex() {
    return Payload.send(this);
  }

  /** It has only the rays to higher numbers, so that each pair is there once. */
  static Star of(Vertex vertex) {
    Payload payload = new Payload(vertex);
    payload.next();
    return requireNonNull(payload.star);
  }

  private static final class Payload extends WireRecord {
    private final Vertex vertex;
    private @Nullable Star star;

    Payload(Vertex vertex) {
      super(Unpacker.of(List.of(vertex.payload())));
      this.vertex = vertex;
    }

    static Vertex send(Star star) {
      Packer packer = new Packer().putText(star.values).putSmall(star.copies).putText(star.ids);
      int[] neighbours = new int[star.rays.size()];
      for (int i = 0; i < neighbours.length; i++) {
        Ray ray = star.rays.get(i);
        neighbours[i] = ray.other;
        if (ray.other > star.number) {
          packer.putDouble(ray.probability).putText(ray.evidence);
        }
      }
      return new Vertex(star.number, neighbours, packer.toArray());
    }

    @Override
    protected void read(Unpacker in) {
      star =
          new Star(
              vertex.number(),
              in.getText(new Bytes()),
              in.getSmall(),
              in.getText(new Bytes()).detach(),
              new ArrayList<>());
      for (int other : vertex.neighbours()) {
        if (other > vertex.number()) {
          star.rays.add(new Ray(other, in.getDouble(), in.getText(new Bytes()).detach()));
        }
      }
    }
  }
}
