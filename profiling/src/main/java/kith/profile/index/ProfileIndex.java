package kith.profile.index;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Ordering;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import kith.core.avro.ChangeRow;
import kith.core.avro.CommunityProfile;
import kith.core.avro.LeadProfile;
import kith.core.avro.MemberProfile;
import kith.core.avro.RingProfile;
import kith.core.stage.Profiles;
import kith.core.storage.AvroFiles;
import kith.core.storage.RandomReader;
import kith.core.storage.StageFiles;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A run's profiles, looked into by a customer's id or a community's number. */
public final class ProfileIndex {
  /** These order the entries of {@link Kind#NOTABLE}. The bits of a float rise with it. */
  private static final Ordering<int[]> BY_SIZE =
      Ordering.from(
          Comparator.<int[]>comparingInt(entry -> -entry[1]).thenComparingInt(entry -> entry[0]));

  static final Ordering<int[]> BY_SURPRISE =
      Ordering.from(Comparator.<int[]>comparingInt(entry -> -entry[2]).thenComparing(BY_SIZE));

  private final Configuration conf;
  private final StageFiles files;
  private final Lookup lookup;
  private @Nullable List<RingProfile> rings;
  private final ListMultimap<String, RingProfile> ringsOfMember = ArrayListMultimap.create();

  public record Lead(int rank, LeadProfile row) {}

  /** {@code index} are the files of the stage that has the index. */
  public ProfileIndex(
      Configuration conf, RandomReader reader, Profiles profiles, StageFiles index) {
    this.conf = conf;
    files = profiles.files();
    lookup = new Lookup(reader, index);
  }

  public @Nullable CommunityProfile community(int id) throws IOException {
    List<CommunityProfile> found = new ArrayList<>();
    lookup.read(
        files,
        DataSet.COMMUNITIES,
        id,
        new CommunityProfile(),
        (row, unused) -> {
          if (row.getCommunity() == id) {
            found.add(CommunityProfile.newBuilder(row).build());
          }
        });
    return Iterables.getFirst(found, null);
  }

  /** The ids of the most flagged communities, and then those of the largest. */
  public int[] notableCommunities() throws IOException {
    List<int[]> all = new ArrayList<>();
    for (Values.Numbers entry = new Values.Numbers(lookup.values(Kind.NOTABLE, 0));
        entry.next(); ) {
      all.add(entry.numbers);
    }
    return Stream.of(BY_SURPRISE, BY_SIZE)
        .flatMap(order -> order.leastOf(all, ProfileSource.NOTABLE).stream())
        .mapToInt(entry -> entry[0])
        .distinct()
        .toArray();
  }

  /** The communities that a customer may be in. */
  public int[] candidates(String id) throws IOException {
    return lookup.numbers(Kind.MEMBERSHIP, id);
  }

  /** By rising id. The row is reused. */
  public void readMembers(int community, AvroFiles.Visitor<MemberProfile> visitor)
      throws IOException {
    lookup.read(
        files,
        DataSet.MEMBERS,
        community,
        new MemberProfile(),
        (row, unused) -> {
          if (row.getCommunity() == community) {
            visitor.visit(row);
          }
        });
  }

  /** Those with the ranks from {@code first} on, as far as there are any. */
  public List<Lead> leads(int first, int count) throws IOException {
    List<Lead> leads = new ArrayList<>();
    for (int before = -1; before < leads.size() && leads.size() < count; ) {
      before = leads.size();
      int from = first + before;
      lookup.read(
          files,
          DataSet.LEADS,
          from,
          new LeadProfile(),
          (row, place) -> {
            int rank = ProfileSource.rankOf(row, place);
            if (rank >= from && leads.size() < count) {
              leads.add(new Lead(rank, LeadProfile.newBuilder(row).build()));
            }
          });
    }
    return leads;
  }

  public @Nullable Lead lead(String id) throws IOException {
    for (int rank : lookup.numbers(Kind.LEAD, id)) {
      Lead lead = leads(rank, 1).get(0);
      if (lead.row.getCustomer().toString().equals(id)) {
        return lead;
      }
    }
    return null;
  }

  /** The ranks of a community's likely leads, best first. */
  public int[] leadsIn(int community) throws IOException {
    return lookup.numbers(Kind.COMMUNITY_LEAD, community);
  }

  /** Most suspicious first. They are few, and are read whole. */
  public List<RingProfile> rings() throws IOException {
    if (rings == null) {
      List<RingProfile> all = new ArrayList<>();
      files.readAll(
          conf,
          Profiles.RINGS,
          new RingProfile(),
          ring -> all.add(RingProfile.newBuilder(ring).build()));
      all.forEach(ring -> ring.getMembers().forEach(id -> ringsOfMember.put(id.toString(), ring)));
      rings = all;
    }
    return rings;
  }

  public List<RingProfile> ringsOf(String id) throws IOException {
    return rings().isEmpty() ? List.of() : ringsOfMember.get(id);
  }

  /** Visits the changes of a community, and some others. */
  public void readChanges(int community, AvroFiles.Visitor<ChangeRow> visitor) throws IOException {
    for (int block : lookup.numbers(Kind.COMMUNITY_CHANGE, community)) {
      lookup.read(
          files, DataSet.CHANGES, block, new ChangeRow(), (row, unused) -> visitor.visit(row));
    }
  }

  public List<ChangeRow> changesOf(String id) throws IOException {
    List<ChangeRow> changes = new ArrayList<>();
    for (int block : lookup.numbers(Kind.CUSTOMER_CHANGE, id)) {
      lookup.read(
          files,
          DataSet.CHANGES,
          block,
          new ChangeRow(),
          (row, unused) -> {
            if (row.getCustomer().toString().equals(id)) {
              changes.add(ChangeRow.newBuilder(row).build());
            }
          });
    }
    return changes;
  }
}
