package kith.link.holders;

import java.io.IOException;
import kith.core.avro.RecordId;
import kith.core.stage.Network;
import kith.link.attributes.AttributesJob;
import kith.link.config.Config;
import kith.link.keys.KeysJob;
import kith.link.nearby.NearbyJob;
import kith.link.nearby.ResidentsJob;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;

/**
 * Joins the rows of every link and attribute with the customers, by id, and sends each on with its
 * customer in place of the id. Without person codes an id is a customer, and this job numbers them.
 *
 * @param towns how many the towns table has
 * @param next the layout of the jobs that follow
 */
public record HoldersJob(Config config, int towns, Layout next) implements Reduction {
  public static final String INPUT = "by-id";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Shuffle keys = task.spool(KeysJob.INPUT, next);
        Shuffle places = config.location() == null ? null : task.spool(NearbyJob.INPUT, next);
        Shuffle residents = towns == 0 ? null : task.spool(ResidentsJob.INPUT, next);
        Shuffle values =
            config.describesCustomers() ? task.spool(AttributesJob.INPUT, next) : null;
        DataFileWriter<RecordId> leftOut =
            task.avro(Network.LEFT_OUT_RECORDS, task.index(), new RecordId());
        CustomerNumbering numbering =
            config.hasPersons() ? null : new CustomerNumbering(task, config.selection())) {
      RecordIndex records = new RecordIndex(config, numbering, task.index());
      PlaceJoin homes = new PlaceJoin(config.links(), records, residents);
      RowJoin rows = new RowJoin(config, records, homes);
      while (buckets.next()) {
        records.startBucket(buckets);
        records.storeLeftOut(leftOut);
        if (places != null) {
          homes.startBucket(buckets);
        }
        rows.joinHoldings(buckets, keys);
        rows.joinPairEnds(buckets, keys);
        if (places != null) {
          homes.send(places);
        }
        if (values != null) {
          rows.joinValues(buckets, values);
        }
      }
      records.report(task);
      homes.report(task);
      rows.report(task);
    }
  }
}
