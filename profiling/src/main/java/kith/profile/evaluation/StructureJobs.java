package kith.profile.evaluation;

import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import kith.core.network.Parts;
import kith.core.network.Probability;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.Task;
import kith.profile.quality.Structure;
import org.apache.hadoop.conf.Configuration;

/**
 * Measures modularity and conductance. The first job brings each edge to its far end and sums each
 * customer's strength, and the second brings each community's members together.
 */
record StructureJobs(Network network, Communities communities) implements Serializable {
  private static final String MEMBERS = "weighed-members";
  private static final String SUMS = "sums";

  /**
   * The sum of some customers' strengths, how many of them are in no community, and the sum of the
   * squares for those.
   */
  private record Strengths(double total, long alone, double squaresAlone) implements Serializable {}

  /** {@code coverage} is the share of the customers who are in any community. */
  record Outcome(Structure structure, double coverage) {}

  Outcome run(Jobs jobs) throws IOException {
    Configuration conf = jobs.conf();
    int parts = network.parts().count();
    Layout next = jobs.layoutFor(network.bytes());
    JobOutput weighed =
        jobs.shuffle(
            "summing strengths",
            IntStream.range(0, parts).mapToObj(part -> new Edges(this, part)).toList(),
            Layout.forBytes(conf, parts, network.bytes()),
            (task, buckets) -> weigh(task, buckets, next));
    List<Strengths> strengths = weighed.notes(conf, SUMS, Strengths.class);
    double total = strengths.stream().mapToDouble(Strengths::total).sum();
    Structure.Sums all = new Structure.Sums(total);
    jobs.shuffle(
            "weighing communities",
            weighed.spools(conf, MEMBERS),
            next,
            (task, buckets) -> sum(task, buckets, total))
        .notes(conf, SUMS, Structure.Sums.class)
        .forEach(all::addAll);
    double customers = network.parts().customers();
    return new Outcome(
        all.finish(strengths.stream().mapToDouble(Strengths::squaresAlone).sum()),
        (customers - strengths.stream().mapToLong(Strengths::alone).sum()) / customers);
  }

  private double kept(double probability) {
    return Probability.kept(probability, communities.minProbability()) ? probability : 0;
  }

  private record Edges(StructureJobs run, int part) implements PartSource {
    @Override
    public Network network() {
      return run.network;
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Parts parts = network().parts();
      int first = parts.start(part);
      IntLists memberships = run.communities.read(task.conf(), parts, part);
      double[] strengths = new double[parts.size(part)];
      network()
          .readEdges(
              task.conf(),
              part,
              edge -> {
                double weight = run.kept(edge.probability) - run.kept(edge.groupProbability);
                if (weight != 0) {
                  strengths[edge.customer - first] += weight;
                  EdgeEnd.send(
                      out, parts, edge.other, weight, memberships.copy(edge.customer - first));
                }
              });
      for (int place = 0; place < strengths.length; place++) {
        if (strengths[place] != 0) {
          EdgeEnd.send(out, parts, first + place, strengths[place], IntArrays.EMPTY_ARRAY);
        }
      }
    }
  }

  private void weigh(Task task, Buckets buckets, Layout next) throws IOException {
    int first = network.parts().start(task.index());
    IntLists memberships = communities.read(task.conf(), network.parts(), task.index());
    double[] strengths = new double[memberships.count()];
    double[] inner = new double[memberships.total()];
    double[] sharedInner = new double[memberships.total()];
    while (buckets.next()) {
      for (EdgeEnd end = new EdgeEnd(buckets); end.next(); ) {
        int place = end.customer - first;
        strengths[place] += end.weight;
        for (int i = memberships.start(place); i < memberships.end(place); i++) {
          if (Ints.contains(end.communitiesOfOther, memberships.at(i))) {
            inner[i] += 2 * end.weight;
            sharedInner[i] +=
                2 * end.weight / memberships.size(place) / end.communitiesOfOther.length;
          }
        }
      }
    }
    Groups groups = network.readGroups(task.conf());
    double[] ofGroup = groups.weights(this::kept).sums(groups::size);
    int[] groupOf = network.readGroupMembers(task.conf(), task.index());
    double total = 0;
    long alone = 0;
    double squaresAlone = 0;
    try (Shuffle out = task.spool(MEMBERS, next)) {
      for (int place = 0; place < groupOf.length; place++) {
        int group = groupOf[place];
        double strength =
            strengths[place]
                + (group == Groups.NONE
                    ? 0
                    : ofGroup[group] - kept(groups.innerProbability(group)));
        total += strength;
        if (memberships.size(place) == 0) {
          alone++;
          squaresAlone += strength * strength;
        }
        for (int i = memberships.start(place); i < memberships.end(place); i++) {
          WeighedMember.send(
              out,
              memberships.at(i),
              new Structure.Member(
                  group, 1.0 / memberships.size(place), strength, inner[i], sharedInner[i]));
        }
      }
    }
    task.note(SUMS, new Strengths(total, alone, squaresAlone));
  }

  private void sum(Task task, Buckets buckets, double total) throws IOException {
    Groups groups = network.readGroups(task.conf());
    Structure.Sums sums = new Structure.Sums(total);
    while (buckets.next()) {
      Int2ObjectMap<List<Structure.Member>> members = new Int2ObjectOpenHashMap<>();
      for (WeighedMember arrived = new WeighedMember(buckets); arrived.next(); ) {
        members
            .computeIfAbsent(arrived.community, unused -> new ArrayList<>(2))
            .add(arrived.member);
      }
      members.values().forEach(community -> sums.add(community, groups, this::kept));
    }
    task.note(SUMS, sums);
  }

  /**
   * What ordinary edges give a customer beyond big keys: one edge, or all that are stored at that
   * customer.
   */
  private static final class EdgeEnd extends WireRecord {
    int customer;
    double weight;
    int[] communitiesOfOther = {};

    EdgeEnd(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(
        Shuffle out, Parts parts, int customer, double weight, int[] communitiesOfOther)
        throws IOException {
      out.by(parts, customer, OnlyTag.RECORD).putWeight(weight).putSmalls(communitiesOfOther);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      weight = in.getWeight();
      communitiesOfOther = in.getSmalls();
    }
  }

  private static final class WeighedMember extends WireRecord {
    int community;
    Structure.Member member = new Structure.Member(0, 0, 0, 0, 0);

    WeighedMember(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, int community, Structure.Member member) throws IOException {
      out.to(out.layout().ofNumber(community), OnlyTag.RECORD)
          .putSmall(community)
          .putSmall(member.group() + 1)
          .putWeight(member.share())
          .putWeight(member.strength())
          .putDouble(member.inner())
          .putDouble(member.sharedInner());
    }

    @Override
    protected void read(Unpacker in) {
      community = in.getSmall();
      member =
          new Structure.Member(
              in.getSmall() - 1, in.getWeight(), in.getWeight(), in.getDouble(), in.getDouble());
    }
  }
}
