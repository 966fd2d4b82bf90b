package kith.report.verdict;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import kith.core.InputException;
import kith.core.collect.Bytes;
import kith.core.storage.CsvOutput;
import kith.core.storage.Locations;
import kith.table.Tables;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Verdicts in folders of CSV files. A file is never changed: each verdict is a new one, which gets
 * its name once it is safe on disk. So a crash loses nothing that was acknowledged, and any number
 * of writers need no lock, on HDFS either.
 */
public final class Verdicts {
  /** In a run's folder. No command replaces it. */
  public static final String FOLDER = "verdicts";

  private static final String ENDING = ".csv";

  private final Configuration conf;
  private final Path own;
  private final ImmutableSet<Path> folders;
  private final Path likeThis;
  private final Map<String, List<Verdict>> byFile = new HashMap<>();

  /**
   * Reads several folders, and adds to one.
   *
   * @param likeThis a file of the run: whoever may read it may read new verdicts
   */
  public Verdicts(Configuration conf, Path own, Collection<Path> others, Path likeThis) {
    this.conf = conf;
    this.own = own;
    this.folders = ImmutableSet.<Path>builder().add(own).addAll(others).build();
    this.likeThis = likeThis;
  }

  public Path folder() {
    return own;
  }

  /** All that were ever given, each once, oldest first. */
  public List<Verdict> read() throws IOException {
    return read(folders);
  }

  private List<Verdict> read(Set<Path> some) throws IOException {
    Set<Verdict> all = new TreeSet<>(Verdict.OLDEST_FIRST);
    for (Path folder : some) {
      for (FileStatus file :
          folder.getFileSystem(conf).exists(folder)
              ? Locations.list(conf, folder, "")
              : List.<FileStatus>of()) {
        String name = file.getPath().getName();
        if (name.endsWith(ENDING) && !name.startsWith(".")) {
          String version = Tables.version(file);
          if (!byFile.containsKey(version)) {
            byFile.put(version, read(file.getPath()));
          }
          all.addAll(byFile.get(version));
        }
      }
    }
    return List.copyOf(all);
  }

  private List<Verdict> read(Path file) throws IOException {
    List<Verdict> verdicts = new ArrayList<>();
    try (CsvReader<NamedCsvRecord> rows =
        CsvReader.builder()
            .detectBomHeader(true)
            .ofNamedCsvRecord(file.getFileSystem(conf).open(file))) {
      for (NamedCsvRecord row : rows) {
        verdicts.add(
            Verdict.of(
                Lists.transform(
                    Verdict.HEADER,
                    column -> CsvOutput.unguarded(Bytes.of(row.getField(column))).toString())));
      }
    } catch (CsvParseException
        | NoSuchElementException
        | DateTimeParseException
        | InputException e) {
      throw new InputException(
          Locations.show(file)
              + ", row "
              + (verdicts.size() + 1)
              + ": this is no verdict as `kith serve` writes them; mend the file, or move it away");
    }
    return verdicts;
  }

  public void add(Verdict.Kind kind, ImmutableList<Verdict.Party> parties, String note)
      throws IOException {
    // It must come after all others, even if a clock is behind.
    Instant time = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    for (Verdict earlier : read()) {
      time = Comparators.max(time, earlier.time().plusMillis(1));
    }
    write(
        List.of(
            new Verdict(
                UUID.randomUUID().toString(),
                time,
                kind,
                parties,
                note,
                UserGroupInformation.getCurrentUser().getShortUserName())));
  }

  /** Copies the other folders' verdicts into its own, so that they outlast those. */
  public void gather() throws IOException {
    Set<Verdict> missing =
        Sets.difference(ImmutableSet.copyOf(read()), ImmutableSet.copyOf(read(Set.of(own))));
    if (!missing.isEmpty()) {
      write(missing);
    }
  }

  private void write(Collection<Verdict> verdicts) throws IOException {
    FileSystem fs = own.getFileSystem(conf);
    if (!fs.exists(own)) {
      fs.mkdirs(own);
      share(fs, own, true);
    }
    String name =
        Collections.max(verdicts, Verdict.OLDEST_FIRST).time().toString().replace(":", "")
            + "-"
            + UUID.randomUUID()
            + ENDING;
    Path draft = new Path(own, "." + name);
    try (FSDataOutputStream out = fs.create(draft, false)) {
      CsvOutput csv = new CsvOutput(out);
      csv.row(Verdict.HEADER);
      for (Verdict verdict : verdicts) {
        csv.row(verdict.cells());
      }
      csv.flush();
      out.hsync();
    }
    share(fs, draft, false);
    Locations.move(fs, draft, new Path(own, name));
  }

  private void share(FileSystem fs, Path path, boolean isFolder) throws IOException {
    FileStatus model = likeThis.getFileSystem(conf).getFileStatus(likeThis);
    if (model.getPermission().getGroupAction().implies(FsAction.READ)) {
      fs.setOwner(path, null, model.getGroup());
      fs.setPermission(path, FsPermission.createImmutable((short) (isFolder ? 0750 : 0640)));
    }
  }
}
