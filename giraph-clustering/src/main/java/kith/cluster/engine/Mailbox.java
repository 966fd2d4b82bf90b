package kith.cluster.engine;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import org.jspecify.annotations.Nullable;

/**
 * One slice's mail in one superstep: what it has received, and what it sends for the next. All
 * records for one slice and channel travel as one message, since a message for each customer would
 * cost Giraph more than the whole computation.
 */
public final class Mailbox {
  private enum Sum {
    BUSY
  }

  private final int self;
  private final int slices;
  private final List<Message> inbox;
  private final Aggregate heard;
  private final Aggregate sent = Aggregate.empty();
  private final List<Channel> usedChannels = new ArrayList<>();
  private boolean busy;
  private long operations;

  /**
   * By the channel's index and then by slice. Two more places are for all slices and for the
   * master.
   */
  private @Nullable Packer[][] outbox = new Packer[0][];

  /** Takes the messages that a superstep wrote. */
  public interface Carrier {
    void send(int slice, Message message);
  }

  public Mailbox(int self, int slices, List<Message> inbox, Aggregate heard) {
    this.self = self;
    this.slices = slices;
    this.heard = heard;
    // Giraph delivers in any order.
    this.inbox =
        ImmutableList.sortedCopyOf(
            Comparator.comparingInt(Message::from), Iterables.concat(inbox, heard.messages()));
  }

  public int self() {
    return self;
  }

  public int slices() {
    return slices;
  }

  /** All records that arrived on a channel, in the order of their senders. */
  public Unpacker received(Channel channel) {
    return Unpacker.of(
        inbox.stream()
            .filter(message -> message.channel().equals(channel.name))
            .map(Message::records)
            .toList());
  }

  /** About how many records of this size arrived on a channel, to size a table for them. */
  public int expected(Channel channel, int recordBytes) {
    return inbox.stream()
        .filter(message -> message.channel().equals(channel.name))
        .mapToInt(message -> message.records().length / recordBytes)
        .sum();
  }

  /** Where to write records for a slice, which may be this one. */
  public Packer to(int slice, Channel channel) {
    if (channel.index >= outbox.length || outbox[channel.index] == null) {
      open(channel);
    }
    Packer records = outbox[channel.index][slice];
    if (records == null) {
      records = new Packer();
      outbox[channel.index][slice] = records;
    }
    return records;
  }

  private void open(Channel channel) {
    outbox = Arrays.copyOf(outbox, Math.max(outbox.length, channel.index + 1));
    outbox[channel.index] = new Packer[slices + 2];
    usedChannels.add(channel);
  }

  /** Where to write records for every slice, this one included. */
  public Packer toAll(Channel channel) {
    return to(slices, channel);
  }

  public Packer toMaster(Channel channel) {
    return to(slices + 1, channel);
  }

  /** Adds to a sum over all slices, which each can read in the next superstep. */
  public void add(Enum<?> sum, long amount) {
    sent.sums().merge(nameOf(sum), amount, Long::sum);
  }

  /** What the slices added to a sum in the last superstep. */
  public long total(Enum<?> sum) {
    return heard.sums().getOrDefault(nameOf(sum), 0L);
  }

  private static String nameOf(Enum<?> sum) {
    return sum.getDeclaringClass().getName() + "." + sum.name();
  }

  /** Tells every slice that this phase is not over. */
  public void stayBusy() {
    busy = true;
  }

  /** Whether any slice called {@link #stayBusy} in the last superstep. */
  public boolean anyoneWasBusy() {
    return total(Sum.BUSY) > 0;
  }

  /** Adds to the count of the algorithm's basic operations, for the run's summary. */
  public void countOperations(long more) {
    operations += more;
  }

  public long operations() {
    return operations;
  }

  /**
   * Ends the superstep: hands over the messages for slices, and returns what goes to the master.
   */
  @CanIgnoreReturnValue
  public Aggregate dispatch(Carrier carrier) {
    add(Sum.BUSY, busy ? 1 : 0);
    for (Channel channel : usedChannels) {
      for (int box = 0; box < slices + 2; box++) {
        Packer records = outbox[channel.index][box];
        if (records != null && records.size() > 0) {
          outbox[channel.index][box] = null;
          Message message = new Message(self, channel.name, records.toArray());
          if (box > slices) {
            sent.messages().add(message);
          } else {
            (box == slices ? IntStream.range(0, slices) : IntStream.of(box))
                .forEach(slice -> carrier.send(slice, message));
          }
        }
      }
    }
    return sent;
  }
}
