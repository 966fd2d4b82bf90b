package kith.cli.folder;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import kith.core.InputException;
import kith.core.storage.FileChecksum;
import kith.core.storage.Locations;
import kith.core.storage.StageFiles;
import kith.report.verdict.Verdicts;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** Reads a run's output folder. {@link RunWriter} changes it. */
public final class RunFolder {
  public static final String SUCCESS = "_SUCCESS";
  public static final String SUMMARY = "summary.json";
  public static final String LOG = "kith.log";

  /**
   * Kith's own bookkeeping: the lock, the names that it wrote, and work that is not yet published.
   */
  static final String PRIVATE = ".kith";

  private final Configuration conf;
  private final FileSystem fs;
  private final Path root;

  public RunFolder(Configuration conf, Path folder) throws IOException {
    this.conf = conf;
    this.fs = Locations.forTasks(conf, folder);
    this.root = fs.makeQualified(folder);
  }

  public Path root() {
    return root;
  }

  public Path verdicts() {
    return new Path(root, Verdicts.FOLDER);
  }

  /** When a stage of it was finished. */
  public Instant timeOf(Stored stored) throws IOException {
    return Instant.ofEpochMilli(
            fs.getFileStatus(new Path(stored.folder(), StageRecord.FILE)).getModificationTime())
        .truncatedTo(ChronoUnit.SECONDS);
  }

  Path published(Stage stage) {
    return new Path(root, stage.folder());
  }

  /** Where a finished stage waits until the whole command has succeeded. */
  Path pending(Stage stage) {
    return new Path(root, PRIVATE + "/pending/" + stage.folder());
  }

  @Nullable Stored at(Stage stage, Path folder) throws IOException {
    StageRecord record = StageRecord.read(conf, folder);
    return record == null ? null : new Stored(stage, folder, record);
  }

  /** The intact copies of a stage: the published one, then one that an interrupted command left. */
  public List<Stored> copies(Stage stage) throws IOException {
    List<Stored> copies = new ArrayList<>();
    for (Path folder : List.of(published(stage), pending(stage))) {
      Stored stored = at(stage, folder);
      if (stored != null && isIntact(stored)) {
        copies.add(stored);
      }
    }
    return copies;
  }

  private boolean isIntact(Stored stored) throws IOException {
    for (String name : stored.record().files().keySet()) {
      if (!stored.record().checksum(name).matches(fs, placeOf(stored, name))) {
        return false;
      }
    }
    return true;
  }

  /** An export leaves its stage's folder when the run is published. */
  private Path placeOf(Stored stored, String name) throws IOException {
    Path inside = new Path(stored.folder(), name);
    return StageRecord.isExport(name) && !fs.exists(inside) ? new Path(root, name) : inside;
  }

  /** Copies one of a stage's files into a folder, over any that is there. */
  public void copyFile(Stored stored, String name, Path folder) throws IOException {
    Path file = placeOf(stored, name);
    if (stored.record().checksum(name).matches(fs, file)) {
      FileUtil.copy(fs, file, fs, new Path(folder, name), false, true, conf);
      fs.delete(new Path(folder, name + FileChecksum.SIDECAR), false);
    } else {
      throw new InputException(
          Locations.show(file)
              + " has been changed or removed, and the run that it compared with is gone; restore it, or leave out --previous");
    }
  }

  /**
   * The run's profiles, which hold all that a later run needs of it, and so outlast its network.
   */
  public Stored profiles() throws IOException {
    InputException.require(
        fs.exists(root),
        "--previous "
            + this
            + " does not exist; name a finished run, which may be the output folder itself");
    requireSoundRecord(Stage.PROFILE);
    Stored profiles = first(Stage.PROFILE);
    if (profiles == null) {
      throw lacks(Stage.PROFILE);
    }
    return profiles;
  }

  public @Nullable Stored publishedProfiles() throws IOException {
    return at(Stage.PROFILE, published(Stage.PROFILE));
  }

  /** The memberships that some profiles of this run were made from; null if they are gone. */
  public @Nullable Stored membershipsOf(Stored profiles) throws IOException {
    Stored memberships = first(Stage.CLUSTER);
    return memberships != null && profiles.follows(memberships) ? memberships : null;
  }

  private void requireExists() throws IOException {
    InputException.require(
        fs.exists(root), this + " does not exist; `kith run` or `kith link` starts a run there");
  }

  /** The run's stages up to {@code last}, or an error that says which command is still to run. */
  public Results results(Stage last) throws IOException {
    requireExists();
    for (Stage stage : EnumSet.range(Stage.LINK, last)) {
      requireSoundRecord(stage);
    }
    Stored memberships = first(Stage.CLUSTER);
    String borrowed = memberships == null ? null : memberships.record().network();
    Stored link = borrowed == null ? first(Stage.LINK) : borrowedNetwork(borrowed);
    if (borrowed != null && (link == null || !requireNonNull(memberships).follows(link))) {
      throw new InputException(
          this
              + " was clustered from the network in "
              + Locations.show(new Path(root, Locations.parse(borrowed)))
              + ", which has since been removed or replaced");
    }
    if (link == null) {
      throw lacks(Stage.LINK);
    }
    memberships = memberships != null && memberships.follows(link) ? memberships : null;
    Stored profiles = first(Stage.PROFILE);
    profiles =
        profiles != null && memberships != null && profiles.follows(memberships) ? profiles : null;
    Results results = new Results(link, memberships, profiles);
    for (Stage stage : EnumSet.range(Stage.LINK, last)) {
      if (results.stages().stream().noneMatch(stored -> stored.stage() == stage)) {
        throw lacks(stage);
      }
    }
    return results;
  }

  private @Nullable Stored borrowedNetwork(String reference) throws IOException {
    Path folder = new Path(root, Locations.parse(reference));
    return new RunFolder(conf, folder.getParent()).at(Stage.LINK, folder);
  }

  private void requireSoundRecord(Stage stage) throws IOException {
    Path file = new Path(published(stage), StageRecord.FILE);
    if (fs.exists(file) && first(stage) == null) {
      throw StageFiles.damaged(file);
    }
  }

  private @Nullable Stored first(Stage stage) throws IOException {
    Stored published = at(stage, published(stage));
    try {
      return published != null ? published : at(stage, pending(stage));
    } catch (AccessControlException ofASharedRun) {
      return null;
    }
  }

  private InputException lacks(Stage stage) {
    return new InputException(
        this
            + " does not hold "
            + stage.product()
            + "; run `kith "
            + stage.command()
            + "` or `kith run` first");
  }

  /** How this run refers to another's network, so that a folder above both can be moved. */
  public @Nullable String referenceTo(Stored network) {
    return holds(network) ? null : Locations.relative(root, network.folder());
  }

  boolean holds(Stored stored) {
    return stored.folder().equals(published(stored.stage()))
        || stored.folder().equals(pending(stored.stage()));
  }

  /** Refuses to start at {@code first} where that would replace anything. */
  public void requireRoom(Stage first, boolean ownNetwork) throws IOException {
    String advice =
        "; use --overwrite to replace the earlier run, --resume to reuse its finished stages, or another folder";
    for (Stage stage : EnumSet.range(first, Stage.PROFILE)) {
      if (first(stage) != null) {
        throw new InputException(this + " is not empty: it holds " + stage.product() + advice);
      }
    }
    boolean continues = first == Stage.PROFILE || (first == Stage.CLUSTER && ownNetwork);
    if (!continues && !names().isEmpty()) {
      throw new InputException(this + " is not empty" + advice);
    }
  }

  /** Refuses where writing these names would replace something that Kith did not write. */
  public void requireOwn(Collection<String> written) throws IOException {
    Set<String> foreign = new TreeSet<>(names());
    foreign.removeAll(owned());
    foreign.retainAll(written);
    for (Stage stage : Stage.values()) {
      Stored stored = at(stage, published(stage));
      if (stored != null && written.contains(stage.folder())) {
        Locations.list(conf, stored.folder(), "").stream()
            .map(file -> file.getPath().getName())
            .filter(name ->
                !name.equals(StageRecord.FILE)
                    && !name.startsWith(".")
                    && !stored.record().files().containsKey(name))
            .forEach(name -> foreign.add(stage.folder() + "/" + name));
      }
    }
    if (!foreign.isEmpty()) {
      throw new InputException(
          this
              + " holds "
              + foreign.iterator().next()
              + ", which Kith did not write and will not replace; move it, or use another folder");
    }
  }

  private List<String> names() throws IOException {
    if (!fs.exists(root)) {
      return List.of();
    }
    if (!fs.getFileStatus(root).isDirectory()) {
      throw new InputException(this + " is a file; --output needs a folder");
    }
    return Locations.list(conf, root, "").stream()
        .map(file -> file.getPath().getName())
        .filter(name -> !name.equals(PRIVATE))
        .toList();
  }

  Path ownedList() {
    return new Path(root, PRIVATE + "/owned");
  }

  /** The names at the top of the folder that Kith wrote. Each has an empty file in the list. */
  Set<String> owned() throws IOException {
    return fs.exists(ownedList())
        ? Locations.list(conf, ownedList(), "").stream()
            .map(file -> file.getPath().getName())
            .collect(toImmutableSet())
        : Set.of();
  }

  @Override
  public String toString() {
    return Locations.show(root);
  }
}
