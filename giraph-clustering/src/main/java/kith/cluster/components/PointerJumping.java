package kith.cluster.components;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import kith.cluster.engine.Assignments;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Phase;
import kith.cluster.engine.Slice;
import kith.cluster.engine.WorkerGraph;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;

/**
 * Gives every customer of a forest the value of its root (Wyllie, 1979). A slice asks for the
 * ancestors of its customers' ancestors, and each such exchange of two supersteps halves the paths.
 */
public final class PointerJumping implements Phase<Assignments> {
  private static final long serialVersionUID = 1;

  private final Slice slice;

  /** An ancestor, and at last the root's value. */
  private final int[] ancestors;

  private final boolean[] atRoot;
  private final IntArrayList unsettled;
  private boolean waiting;

  /** Both arrays are by own index. A root is its own parent. Start it with {@link #advance}. */
  public PointerJumping(Slice slice, int[] parents, int[] values) {
    this.slice = slice;
    this.ancestors = parents.clone();
    this.atRoot = new boolean[parents.length];
    this.unsettled = IntArrayList.wrap(slice.inCustomerOrder());
    for (int index : unsettled) {
      if (parents[index] == slice.customer(index)) {
        atRoot[index] = true;
        ancestors[index] = values[index];
      } else if (slice.owns(parents[index])) {
        // Where a parent is smaller than its child, its own path is already short.
        int parent = slice.indexOf(parents[index]);
        atRoot[index] = atRoot[parent];
        ancestors[index] = ancestors[parent];
      }
    }
  }

  @Override
  public Phase<Assignments> step(WorkerGraph graph, Mailbox mail) {
    if (mail.anyoneWasBusy()) {
      return advance(graph, mail);
    }
    Assignments roots = new Assignments();
    for (int index : slice.inCustomerOrder()) {
      roots.add(slice.customer(index), ancestors[index]);
    }
    return new Done<>(roots);
  }

  public Phase<Assignments> advance(WorkerGraph graph, Mailbox mail) {
    if (waiting) {
      answer(mail);
    } else {
      learn(mail);
      ask(graph, mail);
    }
    waiting = !waiting;
    return this;
  }

  private void learn(Mailbox mail) {
    // The ancestor or value in the high half, and which of the two in the lowest bit.
    Int2LongOpenHashMap above = new Int2LongOpenHashMap(mail.expected(Reply.CHANNEL, Reply.BYTES));
    for (Reply reply = new Reply(mail); reply.next(); ) {
      above.put(reply.customer, (long) reply.ancestor << Integer.SIZE | (reply.isRoot ? 1 : 0));
    }
    for (int i = 0; i < unsettled.size() && !above.isEmpty(); i++) {
      int index = unsettled.getInt(i);
      long found = above.get(ancestors[index]);
      atRoot[index] = (found & 1) == 1;
      ancestors[index] = (int) (found >> Integer.SIZE);
    }
    unsettled.removeIf((int index) -> atRoot[index]);
  }

  private void ask(WorkerGraph graph, Mailbox mail) {
    IntOpenHashSet asked = new IntOpenHashSet();
    for (int i = 0; i < unsettled.size(); i++) {
      int ancestor = ancestors[unsettled.getInt(i)];
      if (asked.add(ancestor)) {
        Request.send(mail, graph.parts().of(ancestor), ancestor, slice.part());
        mail.stayBusy();
      }
    }
  }

  private void answer(Mailbox mail) {
    for (Request request = new Request(mail); request.next(); ) {
      int index = slice.indexOf(request.customer);
      Reply.send(mail, request.asker, request.customer, ancestors[index], atRoot[index]);
      mail.stayBusy();
    }
  }

  /** A slice asks for the ancestor of one of the receiver's customers. */
  private static final class Request extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Request.class);

    int customer;
    int asker;

    Request(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int slice, int customer, int asker) {
      mail.to(slice, CHANNEL).putInt(customer).putSmall(asker);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      asker = in.getSmall();
    }
  }

  /** The answer to a {@link Request}. */
  private static final class Reply extends WireRecord {
    static final Channel CHANNEL = Channel.of(Reply.class);
    static final int BYTES = 9;

    int customer;
    int ancestor;
    boolean isRoot;

    Reply(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int slice, int customer, int ancestor, boolean isRoot) {
      mail.to(slice, CHANNEL).putInt(customer).putInt(ancestor).putFlag(isRoot);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      ancestor = in.getInt();
      isRoot = in.getFlag();
    }
  }
}
