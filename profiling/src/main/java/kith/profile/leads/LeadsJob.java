package kith.profile.leads;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kith.core.avro.CommunityProfile;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.TextList;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.profile.gather.Community;
import org.apache.hadoop.fs.Path;

/**
 * Lists the unflagged members of communities with known cases, the most surprising community first.
 */
public record LeadsJob() implements Reduction {
  public static final String INPUT = "lead-rows";

  /** Buckets fall with the surprise, so only one at a time has to be sorted. */
  public static final Layout LAYOUT = new Layout(1, 1024);

  private static final int BUCKETS_PER_DECADE = 32;

  private record Lead(double surprise, long community, int size, int flagged, TextList others) {}

  /** A community with known cases, and the ids of its other members. */
  private static final class LeadRecord extends WireRecord {
    Lead lead = new Lead(0, 0, 0, 0, new TextList());

    LeadRecord(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Lead lead) throws IOException {
      int bucket = (int) Math.max(0, LAYOUT.buckets() - 1 - BUCKETS_PER_DECADE * lead.surprise);
      Packer record =
          out.to(bucket, OnlyTag.RECORD)
              .putDouble(lead.surprise)
              .putLong(lead.community)
              .putSmall(lead.size)
              .putSmall(lead.flagged);
      Bytes id = new Bytes();
      for (int i = 0; i < lead.others.size(); i++) {
        record.putText(lead.others.get(i, id));
      }
    }

    @Override
    protected void read(Unpacker in) {
      lead = new Lead(in.getDouble(), in.getLong(), in.getSmall(), in.getSmall(), new TextList());
      Bytes id = new Bytes();
      for (int i = lead.flagged; i < lead.size; i++) {
        lead.others.add(in.getText(id));
      }
    }
  }

  public static void send(Shuffle out, CommunityProfile whole, Community community, int[] order)
      throws IOException {
    if (whole.getFlagged() == 0) {
      return;
    }
    TextList others = new TextList();
    Bytes id = new Bytes();
    Arrays.stream(order)
        .filter(vertex -> !community.flags().get(vertex))
        .forEach(vertex -> others.add(community.ids().get(vertex, id)));
    LeadRecord.send(
        out,
        new Lead(
            whole.getFlagSurprise(),
            whole.getCommunity(),
            whole.getSize(),
            whole.getFlagged(),
            others));
  }

  public static void run(Jobs jobs, List<JobOutput> profiled, Path folder) throws IOException {
    List<Source> sources = new ArrayList<>();
    for (JobOutput output : profiled) {
      sources.addAll(output.spools(jobs.conf(), INPUT));
    }
    jobs.shuffle("ranking leads", sources, LAYOUT, new LeadsJob())
        .keepFile(jobs.conf(), folder, Profiles.LEADS_CSV);
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    Bytes id = new Bytes();
    try (CsvOutput csv = task.csv(Profiles.LEADS_CSV)) {
      csv.row("community", "flag_surprise", "size", "flagged", "customer");
      while (buckets.next()) {
        List<Lead> leads = new ArrayList<>();
        for (LeadRecord record = new LeadRecord(buckets); record.next(); ) {
          leads.add(record.lead);
        }
        leads.sort(
            Comparator.comparingDouble(Lead::surprise)
                .reversed()
                .thenComparingLong(Lead::community));
        for (Lead lead : leads) {
          for (int i = 0; i < lead.others.size(); i++) {
            csv.number(lead.community)
                .number(lead.surprise)
                .number(lead.size)
                .number(lead.flagged)
                .text(lead.others.get(i, id))
                .endRow();
          }
        }
      }
    }
  }
}
