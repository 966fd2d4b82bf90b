package kith.cli.pipeline;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import kith.cli.folder.Results;
import kith.cli.session.Session;
import kith.cli.session.Terminal;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.RandomReader;
import kith.core.storage.StageFiles;
import kith.profile.index.IndexJob;
import kith.profile.query.Queries;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A run that is open for questions. One that has no index, being unprofiled or of an earlier
 * release, gets one for as long as it is open.
 */
public final class IndexedRun implements Closeable {
  public final Results results;
  public final Queries queries;
  public final RandomReader reader;

  private final Closer resources = Closer.create();

  public IndexedRun(Terminal terminal, Results results) throws IOException {
    this.results = results;
    Profiles profiles = results.profiles() == null ? null : results.profileFiles();
    try {
      StageFiles index =
          profiles != null && IndexJob.isIn(profiles.files())
              ? profiles.files()
              : index(terminal, results.network(), profiles);
      reader = resources.register(new RandomReader(terminal.conf()));
      queries =
          new Queries(
              terminal.conf(),
              reader,
              results.network(),
              profiles,
              results.minProbability(),
              index);
    } catch (IOException | RuntimeException e) {
      resources.close();
      throw e;
    }
  }

  private StageFiles index(Terminal terminal, Network network, @Nullable Profiles profiles)
      throws IOException {
    Session session = resources.register(Session.reading(terminal));
    session.display().start("index");
    return session.guarded(() -> {
      Path folder = session.jobs().newScratchFolder();
      IndexJob.run(session.jobs(), network, profiles, folder);
      session.display().close();
      return StageFiles.seal(terminal.conf(), folder);
    });
  }

  @Override
  public void close() throws IOException {
    resources.close();
  }
}
