package kith.profile;

import java.io.IOException;
import java.util.BitSet;
import kith.core.avro.Reason;
import kith.core.job.Bytes;
import kith.core.job.Packer;
import kith.core.job.Shuffle;
import kith.core.job.Source;
import kith.core.job.Task;
import kith.core.network.Communities;
import kith.core.network.IntLists;
import kith.core.network.Network;
import kith.core.network.Probability;
import org.apache.avro.util.Utf8;

/** Sends the members of one part, and their kept ordinary edges, to their communities. */
record MemberSource(
    Network network, Communities communities, CommunityBuckets buckets, int part, long bytes)
    implements Source {
  /** Community, customer, group plus one, 1 if flagged, id, label. */
  static final int MEMBER = 0;

  /**
   * Community, customer, other, probability, group probability, and the reasons after their count.
   */
  static final int EDGE = 1;

  /** Community, and one member's attribute value behind its attribute's number. */
  static final int VALUE = 2;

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
            start(out, memberships.at(i), VALUE).putText(text);
          }
        });
    network.readCustomers(
        task.conf(),
        part,
        (customer, id, label) -> {
          for (int i = memberships.start(customer - first);
              i < memberships.end(customer - first);
              i++) {
            start(out, memberships.at(i), MEMBER)
                .putInt(customer)
                .putSmall(groupOf[customer - first] + 1)
                .putSmall(flags.get(customer - first) ? 1 : 0)
                .putText(text.view(id))
                .putText(text.view(label));
          }
        });
    network.readEdges(
        task.conf(),
        part,
        edge -> {
          if (!Probability.kept(edge.getProbability(), communities.minProbability())) {
            return;
          }
          // Whether the other end is a member is for the reducer to see.
          for (int i = memberships.start(edge.getCustomer() - first);
              i < memberships.end(edge.getCustomer() - first);
              i++) {
            Packer record =
                start(out, memberships.at(i), EDGE)
                    .putInt(edge.getCustomer())
                    .putInt(edge.getOther())
                    .putWeight(edge.getProbability())
                    .putDouble(edge.getGroupProbability())
                    .putSmall(edge.getReasons().size());
            for (Reason reason : edge.getReasons()) {
              record
                  .putSmall(reason.getLink())
                  .putWeight(reason.getProbability())
                  .putText(text.view((Utf8) reason.getLabel()))
                  .putInt(reason.getFirstHolder())
                  .putSmall(reason.getHolderHash());
            }
          }
        });
  }

  private Packer start(Shuffle out, int community, int tag) throws IOException {
    return out.to(buckets.bucketOf(community), tag).putSmall(community);
  }
}
