package kith.link;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.avro.DroppedKey;
import kith.core.avro.Edge;
import kith.core.avro.GroupMember;
import kith.core.avro.Reason;
import kith.core.job.Buckets;
import kith.core.job.JobOutput;
import kith.core.job.Layout;
import kith.core.job.Reduction;
import kith.core.job.Task;
import kith.core.job.Unpacker;
import kith.core.network.CliqueCover;
import kith.core.network.Groups;
import kith.core.network.IntLists;
import kith.core.network.Network;
import kith.core.network.Parts;
import kith.core.network.Probability;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Job 5: merges the reasons of each pair into one weighted edge, and writes the network.
 *
 * @param keysJob where the big keys are
 * @param groupsJob where the key sets are; null if there are no big keys
 */
record EdgesJob(
    KeyRules.Spec spec,
    Parts parts,
    Layout layout,
    JobOutput keysJob,
    @Nullable JobOutput groupsJob)
    implements Reduction {
  /** Customer, key set. */
  static final int SET_MEMBER = 0;

  static final String EDGE_ENDS = "edge-ends";
  static final String STORED_EDGES = "stored-edges";
  static final String GROUPS = "groups";

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    int part = task.index();
    KeyRules rules = new KeyRules(spec);
    List<KeysJob.Found> found =
        keysJob.notes(task.conf(), KeysJob.BIG_KEYS, KeysJob.Found[].class).stream()
            .flatMap(Arrays::stream)
            .toList();
    GroupTable table =
        new GroupTable(
            rules,
            found,
            groupsJob == null
                ? List.of()
                : groupsJob.notes(task.conf(), GroupsJob.SETS, KeySets.Packed.class));
    if (part == 0) {
      table.write(task);
      task.tally().add(GROUPS, table.groups().count());
    }
    task.tally().add(EDGE_ENDS, new CliqueCover(table.groups(), 0).edgeEnds(part, parts.count()));

    GroupMember member = new GroupMember();
    try (DataFileWriter<GroupMember> members = task.avro(Network.GROUP_MEMBERS, part, member);
        DataFileWriter<DroppedKey> dropped =
            task.avro(Network.DROPPED_KEYS, parts.count() + part, new DroppedKey());
        DataFileWriter<Edge> file = task.avro(Network.EDGES, part, new Edge())) {
      EdgeWriter edges = new EdgeWriter(table, parts, rules.links().size(), file);
      int[] groupOf = new int[layout.customersPerBucket(parts, part)];
      while (buckets.next()) {
        int first = layout.firstCustomer(parts, buckets.number());
        Arrays.fill(groupOf, Groups.NONE);
        for (Unpacker in = buckets.records(SET_MEMBER); in.hasNext(); ) {
          member.setCustomer(in.getInt());
          int set = in.getSmall();
          member.setGroup(table.groupOf(part, set));
          table.writeDropped(member.getCustomer(), part, set, dropped);
          if (member.getGroup() != Groups.NONE) {
            groupOf[member.getCustomer() - first] = member.getGroup();
            members.append(member);
          }
        }
        edges.writeBucket(buckets.records(SmallPairs.TAG), first, groupOf);
      }
      task.tally().add(EDGE_ENDS, 2 * edges.beyondGroups);
      task.tally().add(STORED_EDGES, edges.stored);
      task.count("Ordinary edges", edges.stored);
    }
  }

  private static final class EdgeWriter {
    private final GroupTable table;
    private final Parts parts;
    private final DataFileWriter<Edge> file;
    private final SmallPairs pairs = new SmallPairs();
    private final List<Reason> spareReasons = new ArrayList<>();
    private final List<Reason> reasons = new ArrayList<>();
    private final Edge edge = new Edge(0, 0, 0.0, 0.0, reasons);

    /** For each link, the best key that the current pair shares. */
    private final double[] best;

    private long stored;
    private long beyondGroups;

    EdgeWriter(GroupTable table, Parts parts, int links, DataFileWriter<Edge> file) {
      this.table = table;
      this.parts = parts;
      this.file = file;
      this.best = new double[links];
    }

    void writeBucket(Unpacker in, int first, int[] groupOf) throws IOException {
      IntLists recordsOf = pairs.read(in, first, groupOf.length);
      for (int i = 0; i < groupOf.length; i++) {
        if (recordsOf.size(i) == 0) {
          continue;
        }
        int[] records = recordsOf.copy(i);
        IntArrays.quickSort(records, pairs::compare);
        for (int from = 0, to = 1; from < records.length; to++) {
          if (to == records.length || pairs.other(records[to]) != pairs.other(records[from])) {
            write(first + i, groupOf[i], records, from, to);
            from = to;
          }
        }
      }
    }

    private void write(int customer, int group, int[] records, int from, int to)
        throws IOException {
      int other = pairs.other(records[from]);
      Groups groups = table.groups();
      Arrays.fill(best, 0);
      groups.forEachSharedKey(
          group,
          table.groupOf(parts.of(other), pairs.otherSet(records[from])),
          key ->
              best[groups.link(key)] =
                  Math.max(best[groups.link(key)], groups.keyProbability(key)));
      edge.setGroupProbability(combined());
      reasons.clear();
      for (int i = from; i < to; i++) {
        int record = records[i];
        int link = pairs.link(record);
        boolean listedAgain =
            i > from && link == pairs.link(records[i - 1]) && pairs.label(record).length() == 0;
        if (!listedAgain) {
          best[link] = Math.max(best[link], pairs.probability(record));
          addReason(record);
        }
      }
      edge.setCustomer(customer);
      edge.setOther(other);
      edge.setProbability(Math.max(combined(), edge.getGroupProbability()));
      file.append(edge);
      stored++;
      beyondGroups += edge.getGroupProbability() == 0 ? 1 : 0;
    }

    private double combined() {
      double p = 0;
      for (double ofLink : best) {
        p = Probability.either(p, ofLink);
      }
      return p;
    }

    private void addReason(int record) {
      if (reasons.size() == spareReasons.size()) {
        spareReasons.add(new Reason(0, 0.0, new Utf8(), 0, 0, 0));
      }
      Reason reason = spareReasons.get(reasons.size());
      reason.setLink(pairs.link(record));
      reason.setProbability(pairs.probability(record));
      pairs.label(record).copyTo((Utf8) reason.getLabel());
      reason.setHolders(pairs.holders(record));
      reason.setFirstHolder(pairs.firstHolder(record));
      reason.setHolderHash(pairs.holderHash(record));
      reasons.add(reason);
    }
  }
}
