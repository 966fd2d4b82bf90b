package kith.core.stage;

import java.io.IOException;
import kith.core.avro.Edge;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;

/**
 * Decodes an edge's ends and weights, and passes over its reasons. That takes a third of the time
 * of Avro's resolving decoder, and allocates nothing.
 */
public final class EdgeWeightsReader implements DatumReader<Edge> {
  private Schema[] fieldsOfReason = {};

  /** In every format the four numbers come first, and only a reason's fields differ. */
  @Override
  public void setSchema(Schema written) {
    fieldsOfReason =
        written.getField("reasons").schema().getElementType().getFields().stream()
            .map(Schema.Field::schema)
            .toArray(Schema[]::new);
  }

  @Override
  public Edge read(Edge edge, Decoder in) throws IOException {
    edge.setCustomer(in.readInt());
    edge.setOther(in.readInt());
    edge.setProbability(in.readDouble());
    edge.setGroupProbability(in.readDouble());
    for (long reasons = in.skipArray(); reasons > 0; reasons = in.skipArray()) {
      for (; reasons > 0; reasons--) {
        for (Schema field : fieldsOfReason) {
          GenericDatumReader.skip(field, in);
        }
      }
    }
    return edge;
  }
}
