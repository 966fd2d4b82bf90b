package kith.mapreduce.graph;

import java.io.IOException;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;

/**
 * A vertex on its way to meet its neighbours, each of which must list it too.
 *
 * @param payload whatever its user has packed
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Vertex(int number, int[] neighbours, byte[] payload) {
  /** A vertex in a shuffle. */
  static final class Travelling extends WireRecord {
    Vertex vertex = new Vertex(0, new int[0], new byte[0]);
    private final Bytes payload = new Bytes();

    Travelling(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, int bucket, Vertex vertex) throws IOException {
      out.to(bucket, OnlyTag.RECORD)
          .putInt(vertex.number)
          .putSmalls(vertex.neighbours)
          .putText(Bytes.of(vertex.payload));
    }

    @Override
    protected void read(Unpacker in) {
      vertex = new Vertex(in.getInt(), in.getSmalls(), in.getText(payload).copy());
    }
  }
}
