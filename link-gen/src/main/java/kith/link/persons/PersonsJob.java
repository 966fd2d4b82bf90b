package kith.link.persons;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import kith.link.config.Config;
import kith.link.holders.CustomerNumbering;
import kith.link.holders.DecimalIds;
import kith.link.holders.HoldersJob;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;

/**
 * The first job: what must be settled before rows can be joined by customer id. It numbers the
 * persons, and joins the two tables of each link, flag and measure with {@code via}. A config with
 * neither skips it.
 *
 * @param next the layout of {@link HoldersJob}
 */
public record PersonsJob(Config config, Layout next) implements Reduction {
  public static final String INPUT = "by-person";

  /** Counts, for each link, the keys that its {@code via} table offers. */
  public static final String JOIN_KEYS = "join-keys/";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle out = task.spool(HoldersJob.INPUT, next);
        CustomerNumbering numbering =
            config.hasPersons() ? new CustomerNumbering(task, config.selection()) : null) {
      PersonResolver persons =
          numbering == null
              ? null
              : new PersonResolver(task, requireNonNull(config.customers()), numbering, out);
      ViaJoin join = new ViaJoin(config.links().size(), out);
      ValueJoin values = new ValueJoin(out);
      while (buckets.next()) {
        DecimalIds.forward(buckets, PersonsInput.Tag.DECIMAL_ID, out);
        if (persons != null) {
          persons.resolve(buckets);
        }
        join.join(buckets);
        values.join(buckets);
      }
      if (persons != null) {
        persons.finish(task);
      }
      join.report(task);
      values.report(task);
    }
  }
}
