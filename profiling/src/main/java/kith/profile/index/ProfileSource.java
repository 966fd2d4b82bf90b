package kith.profile.index;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.avro.ChangeRow;
import kith.core.avro.CommunityProfile;
import kith.core.avro.LeadProfile;
import kith.core.collect.Bytes;
import kith.core.stage.Cursors;
import kith.core.storage.StageFiles;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.profile.leads.ShownLeads;
import org.apache.avro.util.Utf8;

/** Sends the index's entries for one file of the profiles. */
record ProfileSource(StageFiles file, DataSet set) implements Source {
  /** So many of the largest communities are listed, and as many of the most flagged. */
  static final int NOTABLE = 50;

  @Override
  public long bytes() {
    return file.bytes();
  }

  @Override
  public long outputBytes() {
    return bytes() / 4;
  }

  @Override
  public void map(Task task, Shuffle shuffle) throws IOException {
    Values.Sender out = new Values.Sender(shuffle);
    BlockScan scan = new BlockScan(task.conf(), file, file.checksums().firstKey(), set, out);
    Bytes text = new Bytes();
    switch (set) {
      case MEMBERS ->
          scan.runCursor(
              Cursors.OfProfiles::new,
              (member, place, block) -> {
                out.number(Kind.MEMBERSHIP, Values.hashOf(member.id), member.community);
                return member.community;
              });
      case LEADS ->
          scan.run(
              new LeadProfile(),
              (lead, place, block) -> {
                int rank = rankOf(lead, place);
                out.number(Kind.LEAD, Values.hashOf(text.view((Utf8) lead.getCustomer())), rank);
                if (lead.getCommunity() > 0 && ShownLeads.marks(rank, lead.getScore())) {
                  out.number(Kind.COMMUNITY_LEAD, (int) lead.getCommunity(), rank);
                }
                return rank;
              });
      case CHANGES -> sendChanges(scan, out);
      default -> sendCommunities(scan, out);
    }
  }

  static int rankOf(LeadProfile lead, long place) {
    return lead.getRank() > 0 ? lead.getRank() : (int) place + 1;
  }

  private static void sendChanges(BlockScan scan, Values.Sender out) throws IOException {
    Bytes text = new Bytes();
    LongSet sent = new LongOpenHashSet();
    int[] latest = {0};
    scan.run(
        new ChangeRow(),
        (change, place, block) -> {
          if (block != latest[0]) {
            latest[0] = block;
            sent.clear();
          }
          for (long community : new long[] {change.getCommunity(), change.getPrevious()}) {
            if (community > 0 && sent.add(community)) {
              out.number(Kind.COMMUNITY_CHANGE, (int) community, block);
            }
          }
          if (text.view((Utf8) change.getCustomer()).length() > 0) {
            out.number(Kind.CUSTOMER_CHANGE, Values.hashOf(text), block);
          }
          return block;
        });
  }

  /**
   * An entry of a notable community has its id, its size and its surprise, so that the best of all
   * files can be picked.
   */
  private static void sendCommunities(BlockScan scan, Values.Sender out) throws IOException {
    List<int[]> flagged = new ArrayList<>();
    scan.run(
        new CommunityProfile(),
        (community, place, block) -> {
          int[] notable = {
            (int) community.getCommunity(),
            community.getSize(),
            Float.floatToIntBits((float) community.getFlagSurprise())
          };
          // A file's largest communities are its first.
          if (place < NOTABLE) {
            out.numbers(Kind.NOTABLE, 0, notable);
          } else if (community.getFlagged() > 0) {
            flagged.add(notable);
          }
          return (int) community.getCommunity();
        });
    for (int[] notable : ProfileIndex.BY_SURPRISE.leastOf(flagged, NOTABLE)) {
      out.numbers(Kind.NOTABLE, 0, notable);
    }
  }
}
