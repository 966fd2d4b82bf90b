package kith.profile.leads;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kith.core.avro.LeadProfile;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.stage.Profiles;
import kith.core.storage.StageFiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.sort.TotalOrder;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.profile.history.Previous;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Brings each lead together with what the previous run said of that customer, and marks the new
 * ones.
 */
record NewLeadsJob() implements Reduction {
  static final String INPUT = "leads-by-id";

  private enum Tag {
    EARLIER,
    CURRENT
  }

  static JobOutput run(Jobs jobs, JobOutput leads, Previous previous, Layout layout)
      throws IOException {
    List<Source> sources = new ArrayList<>(leads.spools(jobs.conf(), INPUT));
    StageFiles files = previous.profiles().files();
    files
        .parts(Profiles.LEADS)
        .forEach(name -> sources.add(new EarlierLeads(files.only(name), previous.isRepeat())));
    return jobs.shuffle("finding new leads", sources, layout, new NewLeadsJob());
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (TotalOrder.Input ranking = new TotalOrder.Input(task, 0)) {
      while (buckets.next()) {
        TextIndex listed = new TextIndex();
        BitSet likely = new BitSet();
        for (Earlier earlier = new Earlier(buckets); earlier.next(); ) {
          likely.set(listed.add(earlier.id), earlier.wasLikely);
        }
        for (Current current = new Current(buckets); current.next(); ) {
          Lead lead = requireNonNull(current.lead);
          int place = listed.find(Bytes.of(lead.id()));
          boolean isNew =
              place == TextIndex.ABSENT
                  || (lead.clue().score() >= Lead.LIKELY && !likely.get(place));
          (isNew ? lead.asNew() : lead).addTo(ranking);
        }
      }
    }
  }

  /** In a run that is repeated, what was new stays new. */
  private record EarlierLeads(StageFiles file, boolean isRepeat) implements Source {
    @Override
    public long bytes() {
      return file.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Bytes id = new Bytes();
      file.readAll(
          task.conf(),
          Profiles.LEADS,
          new LeadProfile(),
          lead -> {
            if (!(isRepeat && lead.getIsNew())) {
              Earlier.send(out, id.view((Utf8) lead.getCustomer()), lead.getScore() >= Lead.LIKELY);
            }
          });
    }
  }

  private static final class Earlier extends WireRecord {
    final Bytes id = new Bytes();
    boolean wasLikely;

    Earlier(Buckets buckets) {
      super(buckets.records(Tag.EARLIER));
    }

    static void send(Shuffle out, Bytes id, boolean wasLikely) throws IOException {
      out.by(id, Tag.EARLIER).putFlag(wasLikely);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      wasLikely = in.getFlag();
    }
  }

  /** One of this run's leads. */
  static final class Current extends WireRecord {
    private @Nullable Lead lead;

    Current(Buckets buckets) {
      super(buckets.records(Tag.CURRENT));
    }

    static void send(Shuffle out, Lead lead) throws IOException {
      lead.write(out.to(out.layout().ofHash(Bytes.of(lead.id()).hash()), Tag.CURRENT));
    }

    @Override
    protected void read(Unpacker in) {
      lead = Lead.read(in);
    }
  }
}
