package kith.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import kith.cli.folder.RunFolder;
import kith.cli.folder.Stage;
import kith.cli.folder.StageRecord;
import kith.cli.folder.Stored;
import kith.cli.session.Session;
import kith.cli.session.Version;
import kith.core.storage.FileChecksum;
import kith.core.storage.JsonFiles;
import kith.core.storage.StageFiles;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Computes and commits one stage at a time or, under --resume, finds it already done. */
record StageRunner(
    Session session, RunFolder run, boolean resume, Map<String, String> networkSettings) {
  /** Writes a stage's files into a folder, and returns its report. */
  interface StageWork {
    public Object run(Path folder) throws IOException;
  }

  /** {@code inputs} is a text that changes whenever the result would. */
  Stored run(
      Stage stage,
      @Nullable Stored upstream,
      String inputs,
      Map<String, Object> settings,
      StageWork work)
      throws IOException {
    String upstreamId = upstream == null ? null : upstream.record().id();
    String fingerprint =
        Hashing.murmur3_128()
            .hashString(Version.number() + " " + upstreamId + " " + inputs, UTF_8)
            .toString();
    for (Stored stored : resume ? run.copies(stage) : List.<Stored>of()) {
      if (stored.record().fingerprint().equals(fingerprint)) {
        session.display().reused(stage.command());
        return stored;
      }
    }
    session.display().start(stage.command());
    Stopwatch watch = Stopwatch.createStarted();
    long shuffledBefore = session.jobs().shuffleBytes();
    Path draft = session.writer().draft(stage);
    JsonNode report = JsonFiles.MAPPER.valueToTree(work.run(draft));
    StageFiles files = StageFiles.seal(session.jobs().conf(), draft);
    double seconds = watch.elapsed().toMillis() / 1000.0;
    Stored stored =
        session
            .writer()
            .commit(
                stage,
                draft,
                new StageRecord(
                    StageRecord.FORMAT_VERSION,
                    UUID.randomUUID().toString(),
                    fingerprint,
                    upstreamId,
                    stage == Stage.CLUSTER ? run.referenceTo(requireNonNull(upstream)) : null,
                    settings,
                    seconds,
                    session.jobs().shuffleBytes() - shuffledBefore,
                    Maps.transformValues(files.checksums(), FileChecksum::bytes),
                    Maps.transformValues(
                        files.checksums(), checksum -> requireNonNull(checksum.checksum())),
                    stage == Stage.LINK ? networkSettings : null,
                    report));
    session.display().done(seconds);
    return stored;
  }
}
