package kith.table.split;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.math.LongMath;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.storage.Serialized;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.compat.Embedded;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import kith.table.csv.CsvPiece;
import kith.table.file.Piece;
import kith.table.file.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** Cuts large text files into pieces at true row starts, found by one job of {@link QuoteScan}s. */
public final class CsvSplitter {
  private static final String SCANS = "scans";

  private CsvSplitter() {}

  /** One stretch of a file, and the source that scans it. */
  public record Stretch(CsvPiece whole, int number, long offset, long bytes) implements Source {
    public QuoteScan scan(Configuration conf) throws IOException {
      QuoteScan scan = new QuoteScan(whole.dialect());
      Path path = new Path(whole.file());
      try (FSDataInputStream in = path.getFileSystem(conf).open(path)) {
        in.seek(offset);
        byte[] buffer = new byte[(int) Math.min(bytes, 1 << 16)];
        for (long left = bytes; left > 0; left -= buffer.length) {
          int length = (int) Math.min(left, buffer.length);
          in.readFully(buffer, 0, length);
          scan.add(buffer, length);
        }
      }
      return scan;
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Scanned.send(out, number, scan(task.conf()));
    }

    @Override
    public List<String> hosts(Configuration conf) throws IOException {
      return Source.hostsOf(conf, whole.file(), offset);
    }
  }

  /** The scan of the stretch with this number. */
  private static final class Scanned extends WireRecord {
    int stretch;
    final Bytes scan = new Bytes();

    Scanned(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, int stretch, QuoteScan scan) throws IOException {
      out.to(0, OnlyTag.RECORD).putInt(stretch).putText(Bytes.of(Serialized.toBytes(scan)));
    }

    @Override
    protected void read(Unpacker in) {
      stretch = in.getInt();
      in.getText(scan);
    }
  }

  private record Gather(int stretches) implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      QuoteScan[] scans = new QuoteScan[stretches];
      while (buckets.next()) {
        for (Scanned scanned = new Scanned(buckets); scanned.next(); ) {
          scans[scanned.stretch] = Serialized.fromBytes(scanned.scan.copy(), QuoteScan.class);
        }
      }
      task.note(SCANS, scans);
    }
  }

  /** The pieces of each file that is worth cutting. */
  public static ListMultimap<Piece, Piece> split(Jobs jobs, List<Piece> files, long pieceBytes)
      throws IOException {
    List<Stretch> stretches = new ArrayList<>();
    for (Piece file : ImmutableSet.copyOf(files)) {
      if (file instanceof CsvPiece csv
          && csv.bytes() > pieceBytes * 3 / 2
          && csv.dialect().isSplittable()
          && !TextFiles.isCompressed(jobs.conf(), new Path(csv.file()))) {
        // Three pieces take two cores as long as four do.
        int together = Embedded.isOn(jobs.conf()) ? jobs.tasksFor(csv.bytes()) : 1;
        long waves = LongMath.divide(csv.bytes(), pieceBytes * together, RoundingMode.UP);
        addStretches(
            csv, LongMath.divide(csv.bytes(), waves * together, RoundingMode.UP), stretches);
      }
    }
    if (stretches.isEmpty()) {
      return ImmutableListMultimap.of();
    }
    JobOutput output =
        jobs.shuffle(
            "splitting large files", stretches, new Layout(1, 1), new Gather(stretches.size()));
    return chain(stretches, output.notes(jobs.conf(), SCANS, QuoteScan[].class).get(0));
  }

  public static void addStretches(CsvPiece file, long pieceBytes, List<Stretch> stretches) {
    long start = file.dialect().preamble().bytes();
    long rest = file.bytes() - start;
    long each =
        LongMath.divide(
            rest, Math.max(1, LongMath.divide(rest, pieceBytes, RoundingMode.UP)), RoundingMode.UP);
    for (long offset = start; offset < file.bytes(); offset += each) {
      stretches.add(
          new Stretch(file, stretches.size(), offset, Math.min(each, file.bytes() - offset)));
    }
  }

  public static ListMultimap<Piece, Piece> chain(List<Stretch> stretches, QuoteScan[] scans) {
    ListMultimap<Piece, Piece> pieces = ArrayListMultimap.create();
    Multimaps.index(stretches, Stretch::whole)
        .asMap()
        .forEach((file, own) -> {
          int state = QuoteScan.CELL_START;
          long lines = file.dialect().preamble().lines();
          long pieceStart = 0;
          long pieceLines = 0;
          for (Stretch stretch : own) {
            QuoteScan scan = scans[stretch.number()];
            if (stretch.offset() > file.dialect().preamble().bytes()
                && scan.firstRowOffset(state) >= 0) {
              long cut = stretch.offset() + scan.firstRowOffset(state);
              pieces.put(file, file.range(pieceStart, cut, pieceLines));
              pieceStart = cut;
              pieceLines = lines + scan.linesBeforeFirstRow(state);
            }
            lines += scan.lines();
            state = scan.stateAfter(state);
          }
          pieces.put(file, file.range(pieceStart, file.bytes(), pieceLines));
        });
    return pieces;
  }
}
