package kith.cli.pipeline;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stored;
import kith.core.InputException;
import kith.core.stage.Network;
import kith.core.storage.Locations;
import kith.link.config.Config;
import kith.mapreduce.Jobs;
import kith.profile.digest.ProfileReport;
import kith.profile.leads.Cleared;
import kith.profile.leads.NamedCustomers;
import kith.report.verdict.StandingVerdicts;
import kith.report.verdict.Verdict;
import kith.report.verdict.Verdicts;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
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
  private final List<Verdict> given;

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
    cleared = ClearedFile.read(conf, config);
    given = verdicts.read();
  }

  /** The folders of verdicts that a run's profiles were made with, beside its own. */
  public static List<Path> foldersOf(@Nullable Stored profiles) {
    ProfileReport.Review review =
        profiles == null ? null : profiles.report(ProfileReport.class).review();
    return review == null ? List.of() : Lists.transform(review.folders(), Path::new);
  }

  String digest() {
    return Hashing.murmur3_128().hashString(cleared + " " + given, UTF_8).toString();
  }

  /** Runs a job if anything was decided. */
  public Applied applyTo(Jobs jobs, Network network) throws IOException {
    Map<String, Integer> numbers =
        NamedCustomers.find(
            jobs,
            network,
            Stream.concat(
                    cleared.stream().flatMap(row -> Stream.of(row.customer(), row.other())),
                    given.stream().flatMap(Verdict::names))
                .collect(toImmutableSet()));
    StandingVerdicts standing = new StandingVerdicts(given, numbers);
    Set<Integer> cases =
        ImmutableSet.copyOf(Iterables.concat(standing.subjects(Verdict.Kind.CONFIRMED)));
    return new Applied(
        network.withCases(jobs.conf(), cases),
        Cleared.of(cleared, numbers).with(standing.subjects(Verdict.Kind.CLEARED), cases),
        new ProfileReport.Review(
            digest(),
            standing.bySubject().size() + standing.unmatched(),
            standing.unmatched(),
            Lists.transform(folders, Path::toString)));
  }

  /** The folder that {@code --verdicts} names. */
  public static Path named(Configuration conf, Path folder) throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    String option = "--verdicts " + Locations.show(folder);
    InputException.require(
        fs.exists(folder) && fs.getFileStatus(folder).isDirectory(),
        option + " is no folder; make it first");
    InputException.require(
        !fs.exists(new Path(folder, RunFolder.SUMMARY)),
        option
            + " is a run's folder; its verdicts are in "
            + Locations.show(new Path(folder, Verdicts.FOLDER)));
    return fs.makeQualified(folder);
  }

  /** Gives the published run a copy of the other folders' verdicts. */
  void keep() throws IOException {
    verdicts.gather();
  }
}
