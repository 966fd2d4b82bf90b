package kith.cluster.leiden;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.tally.LabelScores;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;

/**
 * The edges of some nodes, as they are collected and sent. A node may have several rows, which add
 * up.
 */
final class Rows implements Serializable {
  private static final long serialVersionUID = 1;

  static final Channel CHANNEL = Channel.of(Row.class);

  private static final int LEAST_EDGE_BYTES = 6;

  final IntArrayList nodes = new IntArrayList();

  /** See {@link Level#selfWeights}. */
  final LongArrayList selfWeights = new LongArrayList();

  final IntArrayList starts = IntArrayList.of(0);
  final IntArrayList others = new IntArrayList();
  final LongArrayList weights = new LongArrayList();

  /** Growing would copy the lists again and again. */
  void expect(int edges) {
    others.ensureCapacity(edges);
    weights.ensureCapacity(edges);
  }

  /** Leaves out the node's weight towards itself, which no move changes. */
  void add(int node, long selfWeight, LabelScores edges) {
    for (int entry = 0; entry < edges.size(); entry++) {
      if (edges.label(entry) != node && edges.score(entry) != 0) {
        others.add(edges.label(entry));
        weights.add(edges.score(entry));
      }
    }
    endRow(node, selfWeight);
  }

  private void endRow(int node, long selfWeight) {
    nodes.add(node);
    selfWeights.add(selfWeight);
    starts.add(others.size());
  }

  void addTo(LabelScores edges, int row) {
    int[] ends = others.elements();
    long[] values = weights.elements();
    for (int i = starts.getInt(row), end = starts.getInt(row + 1); i < end; i++) {
      edges.add(ends[i], values[i]);
    }
  }

  /** {@code out} is a slice's, or that of all, on the {@link #CHANNEL}. */
  static void write(Packer out, int node, long selfWeight, LabelScores edges) {
    out.putInt(node).putLong(selfWeight).putSmall(edges.size());
    for (int entry = 0; entry < edges.size(); entry++) {
      out.putInt(edges.label(entry)).putRound(edges.score(entry));
    }
  }

  static Rows received(Mailbox mail) {
    Rows rows = new Rows();
    rows.expect(mail.expected(CHANNEL, LEAST_EDGE_BYTES));
    for (Row row = rows.new Row(mail); row.next(); ) {
      rows.endRow(row.node, row.selfWeight);
    }
    return rows;
  }

  /** It reads its edges straight into the lists. */
  private final class Row extends WireRecord {

    int node;
    long selfWeight;

    Row(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    @Override
    protected void read(Unpacker in) {
      node = in.getInt();
      selfWeight = in.getLong();
      for (int left = in.getSmall(); left > 0; left--) {
        others.add(in.getInt());
        weights.add(in.getRound());
      }
    }
  }
}
