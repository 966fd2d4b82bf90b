package kith.profile.measures;

import com.google.common.base.Strings;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import kith.core.avro.CommunityProfile;
import kith.core.avro.MemberProfile;
import kith.core.collect.Bytes;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.mapreduce.task.Task;
import kith.profile.centrality.Measures;
import kith.profile.digest.ReportDigest;
import kith.profile.gather.Community;
import kith.profile.leads.FlagSurprise;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Writes one task's rows, as Avro and as fragments of the two CSV files. A fragment holds
 * consecutive communities and is named after the first, so that the fragments in order of name make
 * the file.
 */
public final class ProfileWriter implements Closeable {
  public static final String MEMBER_ROWS = "member-rows";
  public static final String COMMUNITY_ROWS = "community-rows";

  private final Task task;
  private final FlagSurprise surprise;
  private final ReportDigest digest;
  private final IntToLongFunction communityIds;

  private final Utf8 customer = new Utf8();
  private final MemberProfile member = new MemberProfile();
  private final DataFileWriter<MemberProfile> members;
  private final DataFileWriter<CommunityProfile> communities;
  private final Bytes id = new Bytes();
  private @Nullable OpenFiles fragments;
  private int nextRank;

  private record OpenFiles(CsvOutput members, CsvOutput communities) implements Closeable {
    @Override
    public void close() throws IOException {
      try (members) {
        communities.close();
      }
    }
  }

  /** {@code part} numbers this task's Avro files. */
  ProfileWriter(Task task, ProfilePlan plan, int part) throws IOException {
    this.task = task;
    surprise = new FlagSurprise(plan.network());
    digest = new ReportDigest(plan.network().links());
    communityIds = plan.ids().load(task.conf());

    member.setCustomer(customer);
    members = task.avro(Profiles.MEMBERS, part, member);
    communities = task.avro(Profiles.COMMUNITIES, part, new CommunityProfile());
  }

  void write(Community community, Measures measures) throws IOException {
    OpenFiles csv = fragmentsFor(community.rank());
    int size = measures.size();
    long edges = measures.edges();
    CommunityProfile whole =
        new CommunityProfile(
            communityIds.applyAsLong(community.rank()),
            size,
            edges,
            2.0 * edges / size,
            measures.diameter(),
            measures.degreeCentralization(),
            measures.exact(),
            community.mainLinks().links(),
            community.mainLinks().keys(),
            community.pattern(),
            community.flags().cardinality(),
            surprise.of(size, community.flags().cardinality()),
            List.copyOf(community.totals()));
    communities.append(whole);
    csv.communities
        .number(whole.getCommunity())
        .number(size)
        .number(edges)
        .number(whole.getAverageDegree())
        .number(whole.getDiameter())
        .number(whole.getDegreeCentralization())
        .flag(whole.getExact())
        .text(community.mainLinks().links())
        .text(community.mainLinks().keys())
        .text(community.pattern())
        .number(whole.getFlagged())
        .number(whole.getFlagSurprise());
    community.totals().forEach(csv.communities::text);
    csv.communities.endRow();
    digest.add(community, whole, measures);

    int[] byId = new int[size];
    Arrays.setAll(byId, vertex -> vertex);
    IntArrays.quickSort(byId, community.ids()::compare);

    member.setCommunity(whole.getCommunity());
    member.setExact(measures.exact());
    for (int vertex : byId) {
      community.ids().get(vertex, id).copyTo(customer);
      member.setDegree(measures.degrees()[vertex]);
      member.setNormDegree((double) member.getDegree() / size);
      member.setCloseness(measures.closeness()[vertex]);
      member.setBetweenness(measures.betweenness()[vertex]);
      member.setEigenvector(measures.eigenvector()[vertex]);
      member.setPagerank(measures.pagerank()[vertex]);
      member.setWeightedDegree(community.weightedDegrees()[vertex]);
      member.setFlagged(community.flags().get(vertex));
      members.append(member);
      csv.members
          .text(id)
          .number(member.getCommunity())
          .number(member.getDegree())
          .number(member.getNormDegree())
          .number(member.getCloseness())
          .number(member.getBetweenness())
          .number(member.getEigenvector())
          .number(member.getPagerank())
          .flag(member.getExact())
          .number(member.getWeightedDegree())
          .flag(member.getFlagged())
          .endRow();
    }
  }

  private OpenFiles fragmentsFor(int rank) throws IOException {
    if (fragments == null || rank != nextRank) {
      if (fragments != null) {
        fragments.close();
      }
      fragments = new OpenFiles(open(MEMBER_ROWS, rank), open(COMMUNITY_ROWS, rank));
    }
    nextRank = rank + 1;
    return fragments;
  }

  private CsvOutput open(String name, int rank) throws IOException {
    return task.csv(name + "-" + Strings.padStart(Integer.toString(rank), 10, '0'));
  }

  @Override
  public void close() throws IOException {
    try (members;
        communities) {
      digest.report(task);
      if (fragments != null) {
        fragments.close();
      }
    }
  }
}
