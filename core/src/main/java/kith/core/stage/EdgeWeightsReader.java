package kith.core.stage;

import java.io.IOException;
import kith.core.avro.Edge;
import org.apache.avro.Schema;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;

/**
 * Decodes an edge's ends and weights, and passes over its reasons. That takes a third of the time
 * of Avro's resolving decoder, and allocates nothing.
 */
public final class EdgeWeightsReader implements DatumReader<Edge> {
  private Schema.Type[] fieldsOfReason = {};

  /**
   * In every format the four numbers come first, and a reason has only ints, doubles and strings.
   */
  @Override
  public void setSchema(Schema written) {
    fieldsOfReason =
        written.getField("reasons").schema().getElementType().getFields().stream()
            .map(field -> field.schema().getType())
            .toArray(Schema.Type[]::new);
  }

  @Override
  public Edge read(Edge edge, Decoder in) throws IOException {
    edge.setCustomer(in.readInt());
    edge.setOther(in.readInt());
    edge.setProbability(in.readDouble());
    edge.setGroupProbability(in.readDouble());
    for (long reasons = in.skipArray(); reasons > 0; reasons = in.skipArray()) {
      for (; reasons > 0; reasons--) {
        for (Schema.Type field : fieldsOfReason) {
          if (field == Schema.Type.INT) {
            in.readInt();
          } else if (field == Schema.Type.DOUBLE) {
            in.skipFixed(Double.BYTES);
          } else {
            in.skipString();
          }
        }
      }
    }
    return edge;
  }
}
