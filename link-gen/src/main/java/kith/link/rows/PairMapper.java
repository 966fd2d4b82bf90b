package kith.link.rows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import kith.core.collect.Bytes;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.holders.CustomerNumbering;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersInput;
import kith.link.keys.KeysJob;
import kith.link.keys.PairBatch;
import kith.link.model.PairColumns;
import kith.link.model.RowFilter;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;
import org.jspecify.annotations.Nullable;

/**
 * Maps listed pairs, in {@link PairBatch}es.
 *
 * @param namesCustomers whether each id is a customer, since the config has no customer table
 */
record PairMapper(int link, PairColumns spec, RowFilter.Prepared where, boolean namesCustomers)
    implements RowMapper {
  /** The Hadoop setting for the most ids in one batch. */
  private static final String BATCH_IDS = "kith.pairs.batchIds";

  /** A batch takes an eighth of a task's heap, if its ids are as long as UUIDs. */
  private static final int HEAP_PER_ID = 600;

  /** A row is a few digits, and becomes an edge with its reason. */
  @Override
  public int expansion() {
    return 6;
  }

  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) throws IOException {
    return new Rows(this, task, out, row, piece);
  }

  private static final class Rows implements Handler {
    /** So many rows of short ids wait, to be looked up together. */
    private static final int AHEAD = 128;

    private final PairMapper mapper;
    private final Task task;
    private final Shuffle out;
    private final Column source;
    private final Column target;
    private final @Nullable Column weights;
    private final BooleanSupplier passes;
    private final RowCounts counts;
    private final Shuffle spool;

    /** A row that links nobody still names its customers. */
    private final List<Handler> namers = new ArrayList<>();

    private final PairBatch batch;
    private final long mostIds;
    private final IdNumbers numbers = new IdNumbers();
    private final long[] waitingIds = new long[2 * AHEAD];
    private final double[] waitingWeights = new double[AHEAD];
    private int waiting;

    Rows(PairMapper mapper, Task task, Shuffle out, Row row, int piece) throws IOException {
      this.mapper = mapper;
      this.task = task;
      this.out = out;
      source = row.column(mapper.spec.source());
      target = row.column(mapper.spec.target());
      weights = mapper.spec.weight() == null ? null : row.column(mapper.spec.weight());
      passes = mapper.where.on(row);
      counts = new RowCounts(mapper.link);
      if (mapper.namesCustomers) {
        for (String column : List.of(mapper.spec.source(), mapper.spec.target())) {
          namers.add(new NamedCustomerMapper(column).open(task, out, row, piece));
        }
      }
      spool = task.spool(KeysJob.INPUT + "-" + mapper.link + "-" + piece, out.layout());
      batch = new PairBatch(mapper.link, piece, spool);
      // Reducers may hear from one attempt and the spool come from another, so all must cut alike.
      mostIds =
          task.conf().getLong(BATCH_IDS, Math.min(1 << 23, task.plannedHeapBytes() / HEAP_PER_ID));
    }

    @Override
    public void map(long position) throws IOException {
      if (numbers.size() >= mostIds) {
        batch.end();
        numbers.clear();
      }
      double weight = 0;
      if (counts.admits(passes.getAsBoolean(), !source.isMissing() && !target.isMissing())) {
        weight = mapper.spec.weightOf(weights);
        counts.leaveOut(LeftOut.NO_WEIGHT, weight == 0 ? 1 : 0);
      }
      if (weight > 0) {
        addPair(weight);
      } else {
        for (Handler namer : namers) {
          namer.map(position);
        }
      }
    }

    private void addPair(double weight) throws IOException {
      long from = IdNumbers.shorten(source.text());
      long to = IdNumbers.shorten(target.text());
      if (from == IdNumbers.NOT_SHORT || to == IdNumbers.NOT_SHORT) {
        target.requireUnrounded();
        batch.add(
            from == IdNumbers.NOT_SHORT ? numberOf(source) : numberOf(from),
            to == IdNumbers.NOT_SHORT ? numberOf(target) : numberOf(to),
            weight);
        return;
      }
      waitingIds[2 * waiting] = from;
      waitingIds[2 * waiting + 1] = to;
      waitingWeights[waiting] = weight;
      if (++waiting == AHEAD) {
        addWaiting();
      }
    }

    private void addWaiting() throws IOException {
      numbers.prefetch(waitingIds, 2 * waiting);
      for (int i = 0; i < waiting; i++) {
        batch.add(numberOf(waitingIds[2 * i]), numberOf(waitingIds[2 * i + 1]), waitingWeights[i]);
      }
      waiting = 0;
    }

    private int numberOf(long id) throws IOException {
      int next = numbers.size();
      int number = numbers.add(id);
      if (number == next) {
        announce(IdNumbers.restore(id), number);
      }
      return number;
    }

    private int numberOf(Column column) throws IOException {
      int next = numbers.size();
      int number = numbers.add(column.identifier());
      if (number == next) {
        announce(DecimalIds.idOf(out, column), number);
      }
      return number;
    }

    private void announce(Bytes id, int number) throws IOException {
      HoldersInput.NumberedId.send(out, id, batch.name(), number);
      if (mapper.namesCustomers) {
        HoldersInput.CustomerRecord.send(out, id, CustomerNumbering.NO_DAY);
      }
    }

    @Override
    public void finish() throws IOException {
      try (spool) {
        addWaiting();
        batch.end();
      }
      RowCounts.report(task, counts);
    }
  }
}
