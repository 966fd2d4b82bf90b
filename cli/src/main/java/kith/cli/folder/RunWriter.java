package kith.cli.folder;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import kith.core.InputException;
import kith.core.storage.JsonFiles;
import kith.core.storage.Locations;
import kith.mapreduce.task.Failures;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Changes a run's folder, under its lock. Each stage is built in scratch space and renamed when it
 * is whole. What people see changes only in {@link #publish}, after everything has been computed,
 * and every step of that can be repeated after a crash.
 */
public final class RunWriter implements Closeable {
  public static final String EVALUATION = "evaluation.json";

  private final Configuration conf;
  private final RunFolder run;
  private final FileSystem fs;
  private final FolderLock lock;
  private final Path scratch;
  private final Access access;
  private final ScratchCleaner cleaner;

  public RunWriter(Configuration conf, RunFolder run) throws IOException {
    this.conf = conf;
    this.run = run;
    this.fs = run.root().getFileSystem(conf);
    Path own = new Path(run.root(), RunFolder.PRIVATE);
    access = new Access(conf, fs);
    try {
      boolean isNew = !fs.exists(run.root());
      access.createFolder(run.root());
      access.createPrivate(own);
      if (!Locations.isLocal(own) && !LeaseLock.isRenewableIn(fs, own)) {
        if (isNew) {
          fs.delete(run.root(), true);
        }
        throw new InputException(
            "cannot keep a run in "
                + run
                + ": an object store cannot lock it against a second run, or replace its files in one step. Give an --output on HDFS or a local disk, and copy the finished run there");
      }
    } catch (IOException e) {
      throw new InputException("cannot write to " + run + ": " + Failures.describe(e));
    }
    lock = FolderLock.acquire(conf, new Path(own, "lock"), run.toString());
    Path allScratch = new Path(own, "scratch");
    fs.delete(allScratch, true);
    // A new name, since jobs of a driver that was killed may still be writing under the old one.
    scratch = new Path(allScratch, UUID.randomUUID().toString());
    cleaner = new ScratchCleaner(conf, scratch);
  }

  public Path scratch() {
    return scratch;
  }

  /** Where the log is until the run is published, and stays if it fails. */
  public Path draftLog() {
    return new Path(run.root(), RunFolder.PRIVATE + "/" + RunFolder.LOG);
  }

  /** An empty folder in which to build a stage. */
  public Path draft(Stage stage) throws IOException {
    Path draft = new Path(scratch, stage.folder());
    fs.mkdirs(draft);
    return draft;
  }

  /** Makes a drafted stage durable, though not yet visible. */
  public Stored commit(Stage stage, Path draft, StageRecord record) throws IOException {
    record.write(conf, draft);
    lock.verify();
    Path pending = run.pending(stage);
    discard(pending);
    fs.mkdirs(pending.getParent());
    Locations.move(fs, draft, pending);
    return new Stored(stage, pending, record);
  }

  /** Makes these stages the run's visible ones, and removes any others. */
  public void publish(Results results, Object summary) throws IOException {
    Path draftSummary = new Path(scratch, RunFolder.SUMMARY);
    JsonFiles.write(conf, draftSummary, summary);
    List<Stored> own = results.stages().stream().filter(run::holds).toList();
    claim(RunFolder.SUMMARY, RunFolder.LOG, RunFolder.SUCCESS);
    for (Stored stored : own) {
      claim(stored.stage().folder());
      claim(stored.record().exports().toArray(String[]::new));
    }
    lock.verify();
    fs.delete(top(RunFolder.SUCCESS), false);
    for (Stage stage : Lists.reverse(List.of(Stage.values()))) {
      if (own.stream().noneMatch(stored -> stored.folder().equals(run.published(stage)))) {
        retire(stage);
      }
    }
    for (Stored stored : own) {
      Path published = run.published(stored.stage());
      if (!stored.folder().equals(published)) {
        Locations.move(fs, stored.folder(), published);
      }
      for (String export : stored.record().exports()) {
        if (fs.exists(new Path(published, export))) {
          replace(new Path(published, export), export);
        } else {
          access.release(top(export));
        }
      }
      access.release(published);
    }
    replace(draftSummary, RunFolder.SUMMARY);
    if (fs.exists(run.verdicts())) {
      access.release(run.verdicts());
    }
    access.admitGroup(run.root());
    fs.delete(run.pending(Stage.LINK).getParent(), true);
  }

  private void retire(Stage stage) throws IOException {
    Set<String> owned = run.owned();
    if (!owned.contains(stage.folder())) {
      return;
    }
    for (String name : Sets.intersection(owned, Set.copyOf(stage.dependents()))) {
      fs.delete(top(name), false);
    }
    discard(run.published(stage));
  }

  /** Puts a finished file at the top of the run. */
  public void replace(Path draft, String name) throws IOException {
    claim(name);
    access.release(draft);
    fs.delete(top(name), false);
    Locations.move(fs, draft, top(name));
  }

  /** Replaces {@code evaluation.json}. */
  public void writeEvaluation(Object evaluation) throws IOException {
    Path draft = new Path(scratch, EVALUATION);
    JsonFiles.write(conf, draft, evaluation);
    lock.verify();
    replace(draft, EVALUATION);
  }

  public void markComplete() throws IOException {
    fs.create(top(RunFolder.SUCCESS)).close();
    access.release(top(RunFolder.SUCCESS));
  }

  private void claim(String... names) throws IOException {
    for (String name : names) {
      fs.create(new Path(run.ownedList(), name), true).close();
    }
  }

  /** A rename is atomic, and a recursive delete is not. */
  private void discard(Path folder) throws IOException {
    if (fs.exists(folder)) {
      fs.mkdirs(scratch);
      Locations.move(fs, folder, new Path(scratch, "discarded-" + UUID.randomUUID()));
    }
  }

  private Path top(String name) {
    return new Path(run.root(), name);
  }

  /** Deletes the scratch space, which holds raw keys, and releases the lock. */
  @Override
  public void close() throws IOException {
    try (lock) {
      cleaner.close();
      lock.verify();
      fs.delete(scratch.getParent(), true);
    }
  }
}
