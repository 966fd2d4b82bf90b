package kith.profile.measures;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextList;
import kith.core.stage.Network;
import kith.core.storage.CsvOutput;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.hadoop.conf.Configuration;

/**
 * Writes one part's rows of records.csv: a row for each record and each community of its customer.
 * It rides on the first job of profiling, and sends nothing to its reducers.
 */
public record RecordRows(ProfilePlan plan, int part, long bytes) implements Source {
  public static final String FRAGMENT = "record-rows";
  public static final ImmutableList<String> HEADER =
      ImmutableList.of("id", "customer", "community");

  private static final Bytes NONE = new Bytes();

  @Override
  public long outputBytes() {
    return 0;
  }

  @Override
  public List<String> hosts(Configuration conf) throws IOException {
    return Source.hostsOf(conf, plan.network().customersFile(part), 0);
  }

  @Override
  public void map(Task task, Shuffle unused) throws IOException {
    Network network = plan.network();
    IntLists ranks = plan.communities().read(task.conf(), network.parts(), part);
    IntToLongFunction ids = plan.ids().load(task.conf());
    int first = network.parts().start(part);

    try (CsvOutput csv =
        task.csv(FRAGMENT + "-" + Strings.padStart(Integer.toString(part), 5, '0'))) {
      if (network.hasPersons()) {
        TextList customers = new TextList();
        Bytes customer = new Bytes();
        network.readCustomers(task.conf(), part, (number, id, label) -> customers.add(id));
        network.readRecords(
            task.conf(),
            part,
            own ->
                write(
                    csv,
                    own.id,
                    customers.get(own.position, customer),
                    ranks.copy(own.position),
                    ids));
      } else {
        network.readCustomers(
            task.conf(),
            part,
            (number, id, label) -> write(csv, id, id, ranks.copy(number - first), ids));
      }
      if (part == network.parts().count() - 1) {
        network.readLeftOutRecords(task.conf(), own -> write(csv, own.id, NONE, new int[0], ids));
      }
    }
  }

  private static void write(
      CsvOutput csv, Bytes id, Bytes customer, int[] ranks, IntToLongFunction ids)
      throws IOException {
    if (ranks.length == 0) {
      csv.text(id).text(customer).text(NONE).endRow();
    }
    Arrays.sort(ranks);
    for (int rank : ranks) {
      csv.text(id).text(customer).number(ids.applyAsLong(rank)).endRow();
    }
  }
}
