package kith.link.persons;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.link.attributes.CustomerValue;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;

/**
 * Gives the values of flags and measures with {@code via} their customers. A bucket's owners wait
 * in memory, and its values stream past them. An owner who is listed twice gets a value once.
 */
public final class ValueJoin {
  private final Shuffle out;
  private final DecimalIds decimals = new DecimalIds();
  private final Map<Integer, RowCounts> counts = new HashMap<>();

  /** A customer owns a join value, unless the filter leaves this row out. */
  public static final class Owner extends WireRecord {
    final Bytes join = new Bytes();
    final Bytes id = new Bytes();
    boolean passes;

    Owner(Buckets buckets) {
      super(buckets.records(PersonsInput.Tag.OWNER));
    }

    public static void send(Shuffle out, Bytes join, Bytes id, boolean passes) throws IOException {
      out.by(join, PersonsInput.Tag.OWNER).putText(id).putFlag(passes);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(join);
      in.getText(id);
      passes = in.getFlag();
    }
  }

  /** A {@link CustomerValue}'s value, under its join value. */
  public static final class JoinedValue extends WireRecord {
    final Bytes join = new Bytes();
    final Bytes value = new Bytes();

    JoinedValue(Buckets buckets) {
      super(buckets.records(PersonsInput.Tag.OWNED_VALUE));
    }

    public static void send(Shuffle out, Bytes join, Bytes value) throws IOException {
      out.by(join, PersonsInput.Tag.OWNED_VALUE).putText(value);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(join);
      in.getText(value);
    }
  }

  ValueJoin(Shuffle out) {
    this.out = out;
  }

  /** Takes the current bucket. */
  void join(Buckets buckets) throws IOException {
    decimals.startBucket(buckets, PersonsInput.Tag.DECIMAL_OWNED);
    TextIndex joins = new TextIndex();
    TextIndex ids = new TextIndex();
    IntArrayList owned = new IntArrayList();
    IntArrayList owners = new IntArrayList();
    for (Owner owner = new Owner(buckets); owner.next(); ) {
      int join = joins.add(decimals.checked(owner.join, 1));
      if (owner.passes) {
        owned.add(join);
        owners.add(ids.add(owner.id));
      }
    }
    IntLists ownersOf = IntLists.of(joins.size(), owned, owners).sortedDistinct();
    FanOut fanOut = new FanOut();
    Bytes id = new Bytes();
    for (JoinedValue row = new JoinedValue(buckets); row.next(); ) {
      int join = joins.find(decimals.checked(row.join, 1));
      if (join == TextIndex.ABSENT || ownersOf.size(join) == 0) {
        counts
            .computeIfAbsent(RowCounts.attribute(CustomerValue.ownerOf(row.value)), RowCounts::new)
            .leaveOut(join == TextIndex.ABSENT ? LeftOut.UNKNOWN_CUSTOMER : LeftOut.FILTERED);
        continue;
      }
      for (int i = ownersOf.start(join); i < ownersOf.end(join); i++) {
        fanOut.add(join, row.join);
        HoldersInput.Value.send(out, ids.get(ownersOf.at(i), id), row.value);
      }
    }
  }

  void report(Task task) {
    RowCounts.report(task, counts.values().toArray(RowCounts[]::new));
  }
}
