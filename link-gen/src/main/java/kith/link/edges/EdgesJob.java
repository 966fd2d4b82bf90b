package kith.link.edges;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import kith.core.avro.DroppedKey;
import kith.core.avro.Edge;
import kith.core.avro.GroupMember;
import kith.core.network.Groups;
import kith.core.network.Parts;
import kith.core.stage.Network;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The last job: merges the reasons of each pair into one weighted edge, and writes the network. */
public record EdgesJob(KeyRules rules, Parts parts, Layout layout) implements Reduction {
  public static final String INPUT = "by-customer";
  public static final String EDGE_ENDS = "edge-ends";
  public static final String STORED_EDGES = "stored-edges";
  public static final String GROUPS = "groups";

  /**
   * About how many times longer a byte of key sets takes to build the table from than to pass on.
   */
  private static final int TABLE_COST = 20;

  /**
   * {@code keysJob} has found the big keys, and {@code groupsJob}, which is null if there are none,
   * their sets.
   */
  public JobOutput run(
      Jobs jobs, List<Source> byCustomer, JobOutput keysJob, @Nullable JobOutput groupsJob)
      throws IOException {
    long bytes =
        groupsJob == null
            ? 0
            : groupsJob.files(jobs.conf(), KeySets.NOTE).stream()
                .mapToLong(FileStatus::getLen)
                .sum();
    return jobs.shuffle(
        "weighing edges",
        Lists.asList(
            new GroupTable.Builder(rules, keysJob, groupsJob, TABLE_COST * bytes),
            byCustomer.toArray(Source[]::new)),
        layout,
        this);
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    int part = task.index();
    boolean more = buckets.next();
    PartKeys keys = new PartKeys(buckets, parts, part, rules);
    GroupMember member = new GroupMember();
    try (DataFileWriter<GroupMember> members = task.avro(Network.GROUP_MEMBERS, part, member);
        DataFileWriter<DroppedKey> dropped =
            task.avro(Network.DROPPED_KEYS, parts.count() + part, new DroppedKey());
        DataFileWriter<Edge> file = task.avro(Network.EDGES, part, new Edge())) {
      EdgeWriter edges = new EdgeWriter(keys, file);
      int[] setOf = new int[layout.customersPerBucket(parts, part)];
      for (; more; more = buckets.next()) {
        int first = layout.firstCustomer(parts, buckets.number());
        Arrays.fill(setOf, Groups.NONE);
        for (EdgesInput.SetMember held = new EdgesInput.SetMember(buckets); held.next(); ) {
          setOf[held.customer - first] = held.set;
          member.setCustomer(held.customer);
          member.setGroup(keys.groupOf(held.set));
          keys.writeDropped(held.customer, held.set, dropped);
          if (member.getGroup() != Groups.NONE) {
            members.append(member);
          }
        }
        edges.writeBucket(buckets, first, setOf);
      }
      edges.report(task);
    }
  }
}
