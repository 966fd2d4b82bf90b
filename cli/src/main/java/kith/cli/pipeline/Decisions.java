package kith.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stored;
import kith.core.stage.Network;
import kith.link.config.Config;
import kith.mapreduce.Jobs;
import kith.profile.digest.ProfileReport;
import kith.profile.leads.Cleared;
import kith.report.verdict.Verdict;
import kith.report.verdict.Verdicts;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What investigators have decided: the config's cleared file, and the verdicts given in the
 * explorer.
 */
public final class Decisions {
  private final Verdicts verdicts;
  private final List<Path> folders = new ArrayList<>();
  private final List<Cleared.Row> cleared;
  private final List<Cleared.Row> confirmed = new ArrayList<>();
  private final int standing;

  /** The network with the confirmed cases among its known ones, and what was cleared in it. */
  public record Applied(Network network, Cleared cleared, ProfileReport.Review review) {}

  /** Reads the verdicts of a run's folder, and of some others. */
  public Decisions(Configuration conf, Config config, RunFolder run, Collection<Path> others)
      throws IOException {
    for (Path folder : ImmutableSet.copyOf(others)) {
      // A run's verdicts may yet come, but a run that is gone gets none.
      if (!folder.equals(run.verdicts()) && folder.getFileSystem(conf).exists(folder.getParent())) {
        folders.add(folder);
      }
    }
    verdicts = new Verdicts(conf, run.verdicts(), folders, new Path(run.root(), RunFolder.SUMMARY));
    cleared = new ArrayList<>(ClearedFile.read(conf, config));
    List<Verdict> all = Verdict.standing(verdicts.read());
    for (Verdict verdict : all) {
      (verdict.kind() == Verdict.Kind.CLEARED ? cleared : confirmed)
          .add(new Cleared.Row(0, verdict.customer(), verdict.other()));
    }
    standing = all.size();
  }

  /** The folders of verdicts that a run's profiles were made with, beside its own. */
  public static List<Path> foldersOf(@Nullable Stored profiles) {
    ProfileReport.Review review =
        profiles == null ? null : profiles.report(ProfileReport.class).review();
    return review == null ? List.of() : Lists.transform(review.folders(), Path::new);
  }

  String digest() {
    return Hashing.murmur3_128().hashString(cleared + " " + confirmed, UTF_8).toString();
  }

  /** Runs a job if anything was cleared, and one if anything was confirmed. */
  public Applied applyTo(Jobs jobs, Network network) throws IOException {
    Cleared innocent = Cleared.resolve(jobs, network, cleared);
    Cleared cases = Cleared.resolve(jobs, network, confirmed);
    return new Applied(
        network.withCases(jobs.conf(), cases.customers()),
        innocent.except(cases.customers()),
        new ProfileReport.Review(
            digest(),
            standing,
            Collections.frequency(innocent.unmatched(), 0L) + cases.unmatched().size(),
            Lists.transform(folders, Path::toString)));
  }

  /** Gives the published run a copy of the other folders' verdicts. */
  void keep() throws IOException {
    verdicts.gather();
  }
}
