package kith.link.edges;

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
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import org.apache.avro.file.DataFileWriter;
import org.jspecify.annotations.Nullable;

/**
 * The last job: merges the reasons of each pair into one weighted edge, and writes the network.
 *
 * @param keysJob where the big keys are
 * @param groupsJob where the key sets are; null if there are no big keys
 */
public record EdgesJob(
    KeyRules rules, Parts parts, Layout layout, JobOutput keysJob, @Nullable JobOutput groupsJob)
    implements Reduction {
  public static final String INPUT = "by-customer";
  public static final String EDGE_ENDS = "edge-ends";
  public static final String STORED_EDGES = "stored-edges";
  public static final String GROUPS = "groups";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    int part = task.index();
    GroupTable table =
        new GroupTable(
            rules,
            FoundKey.all(task.conf(), keysJob),
            groupsJob == null
                ? List.of()
                : groupsJob.notes(task.conf(), KeySets.NOTE, KeySets.Packed.class));
    if (part == 0) {
      table.write(task);
      task.counts().add(GROUPS, table.groups().count());
    }
    task.counts().add(EDGE_ENDS, table.groups().edgeEnds(0, part, parts.count()));
    GroupMember member = new GroupMember();
    try (DataFileWriter<GroupMember> members = task.avro(Network.GROUP_MEMBERS, part, member);
        DataFileWriter<DroppedKey> dropped =
            task.avro(Network.DROPPED_KEYS, parts.count() + part, new DroppedKey());
        DataFileWriter<Edge> file = task.avro(Network.EDGES, part, new Edge())) {
      EdgeWriter edges = new EdgeWriter(table, parts, file);
      int[] groupOf = new int[layout.customersPerBucket(parts, part)];
      while (buckets.next()) {
        int first = layout.firstCustomer(parts, buckets.number());
        Arrays.fill(groupOf, Groups.NONE);
        for (EdgesInput.SetMember held = new EdgesInput.SetMember(buckets); held.next(); ) {
          member.setCustomer(held.customer);
          member.setGroup(table.groupOf(part, held.set));
          table.writeDropped(held.customer, part, held.set, dropped);
          if (member.getGroup() != Groups.NONE) {
            groupOf[held.customer - first] = member.getGroup();
            members.append(member);
          }
        }
        edges.writeBucket(buckets, first, groupOf);
      }
      edges.report(task);
    }
  }
}
