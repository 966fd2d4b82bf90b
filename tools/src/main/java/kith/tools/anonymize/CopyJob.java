package kith.tools.anonymize;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.io.Closer;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kith.core.collect.Bytes;
import kith.core.collect.TextList;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Secret;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;

/**
 * Writes the copy's tables. It sorts each bucket, since the order of the original rows could tell
 * who is who.
 */
record CopyJob(ImmutableList<Rewrite> rewrites) implements Reduction {
  record Rewriting(int table, Rewrite rewrite, Secret secret) implements RowMapper {
    @Override
    public Handler open(Task task, Shuffle out, Row row, int piece) throws IOException {
      Rewrite.Lines lines = rewrite.open(task.conf(), row, new Pseudonyms(task.reveal(secret)));
      return new Handler() {
        @Override
        public void map(long position) throws IOException {
          if (rewrite.awaitsPerson()) {
            Line.sendByFirstCell(out, lines.ofCurrentRow(), table);
          } else {
            Line.send(out, Bytes.of(lines.ofCurrentRow()), table);
          }
        }

        @Override
        public void finish() {
          lines.finish(task);
        }
      };
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    try (Closer closer = Closer.create()) {
      List<OutputStream> files = new ArrayList<>();
      for (Rewrite rewrite : rewrites) {
        OutputStream out =
            closer.register(
                new BufferedOutputStream(
                    task.create("table" + files.size() + "-" + task.index() + ".csv")));
        out.write((rewrite.header() + "\n").getBytes(UTF_8));
        files.add(out);
      }
      while (buckets.next()) {
        write(buckets, files);
      }
    }
  }

  private void write(Buckets buckets, List<OutputStream> files) throws IOException {
    TextList lines = new TextList();
    IntArrayList tableOfLine = new IntArrayList();
    Map<String, String> personCells = new HashMap<>();
    for (Line row = new Line(buckets); row.next(); ) {
      if (row.table == Line.PERSON) {
        String text = row.text.toString();
        personCells.put(Line.firstCell(text), text.substring(text.indexOf(',')));
      } else {
        lines.add(row.text);
        tableOfLine.add(row.table);
      }
    }
    int[] order = IntStream.range(0, lines.size()).toArray();
    IntArrays.quickSort(order, lines::compare);
    Bytes line = new Bytes();
    for (int index : order) {
      OutputStream out = files.get(tableOfLine.getInt(index));
      out.write(lines.get(index, line).array(), line.offset(), line.length());
      if (rewrites.get(tableOfLine.getInt(index)).awaitsPerson()) {
        out.write(personCells.getOrDefault(Line.firstCell(line.toString()), ",").getBytes(UTF_8));
      }
      out.write('\n');
    }
  }
}
