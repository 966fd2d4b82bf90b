package kith.profile.gather;

import java.io.IOException;
import java.util.BitSet;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.network.Probability;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;

/** Sends the members of one part, and their kept ordinary edges, to their communities. */
public record MemberSource(
    Network network, Communities communities, CommunityBuckets buckets, int part)
    implements PartSource {

  @Override
  public void map(Task task, Shuffle out) throws IOException {
    int first = network.parts().start(part);
    IntLists memberships = communities.read(task.conf(), network.parts(), part);
    int[] groupOf = network.readGroupMembers(task.conf(), part);
    BitSet flags = network.readFlags(task.conf(), part);
    Bytes text = new Bytes();

    Packer tagged = new Packer();
    network.readAttributes(
        task.conf(),
        part,
        value -> {
          tagged
              .clear()
              .putByte(value.getAttribute())
              .putRaw(text.view((Utf8) value.getValue()))
              .packed(text);
          for (int i = memberships.start(value.getCustomer() - first);
              i < memberships.end(value.getCustomer() - first);
              i++) {
            int community = memberships.at(i);
            GatherRecords.MemberValue.send(out, buckets.bucketOf(community), community, text);
          }
        });
    network.readAmounts(
        task.conf(),
        part,
        amount -> {
          for (int community : memberships.copy(amount.getCustomer() - first)) {
            GatherRecords.MemberAmount.send(
                out,
                buckets.bucketOf(community),
                community,
                amount.getMeasure(),
                text.view((Utf8) amount.getTally()));
          }
        });
    network.readCustomers(
        task.conf(),
        part,
        (customer, id, label) -> {
          for (int i = memberships.start(customer - first);
              i < memberships.end(customer - first);
              i++) {
            int community = memberships.at(i);
            GatherRecords.Member.send(
                out,
                buckets.bucketOf(community),
                community,
                customer,
                groupOf[customer - first],
                flags.get(customer - first),
                id,
                label);
          }
        });
    network.readEdges(
        task.conf(),
        part,
        edge -> {
          if (!Probability.kept(edge.probability, communities.minProbability())) {
            return;
          }
          // Whether the other end is a member is for the reducer to see.
          for (int i = memberships.start(edge.customer - first);
              i < memberships.end(edge.customer - first);
              i++) {
            int community = memberships.at(i);
            GatherRecords.MemberEdge.send(out, buckets.bucketOf(community), community, edge);
          }
        });
  }
}
