package kith.profile;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.avro.CommunityProfile;
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.JobOutput;
import kith.core.job.Jobs;
import kith.core.job.Layout;
import kith.core.job.Packer;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Source;
import kith.core.job.Task;
import kith.core.job.TextList;
import kith.core.job.Unpacker;
import kith.core.network.Profiles;
import kith.core.storage.CsvOutput;
import org.apache.hadoop.fs.Path;

/**
 * Lists the unflagged members of communities with known cases, the most surprising community first.
 */
record LeadsJob() implements Reduction {
  static final String INPUT = "lead-rows";

  /** Buckets fall with the surprise, so only one at a time has to be sorted. */
  static final Layout LAYOUT = new Layout(1, 1024);

  private static final int BUCKETS_PER_DECADE = 32;

  private record Lead(double surprise, long community, int size, int flagged, TextList others) {}

  static void send(Shuffle out, CommunityProfile whole, Community community, int[] order)
      throws IOException {
    if (whole.getFlagged() == 0) {
      return;
    }
    Packer record =
        out.to(
                (int)
                    Math.max(
                        0, LAYOUT.buckets() - 1 - BUCKETS_PER_DECADE * whole.getFlagSurprise()),
                0)
            .putDouble(whole.getFlagSurprise())
            .putLong(whole.getCommunity())
            .putSmall(whole.getSize())
            .putSmall(whole.getFlagged());
    Bytes id = new Bytes();
    Arrays.stream(order)
        .filter(vertex -> !community.flags().get(vertex))
        .forEach(vertex -> record.putText(community.ids().get(vertex, id)));
  }

  static void run(Jobs jobs, List<JobOutput> profiled, Path folder) throws IOException {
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
        for (Unpacker in = buckets.records(0); in.hasNext(); ) {
          Lead lead =
              new Lead(in.getDouble(), in.getLong(), in.getSmall(), in.getSmall(), new TextList());
          IntStream.range(lead.flagged, lead.size)
              .forEach(unused -> lead.others.add(in.getText(id)));
          leads.add(lead);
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
