package kith.profile.index;

import static com.google.common.base.Preconditions.checkState;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.util.function.BiFunction;
import kith.core.Seeds;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.storage.AvroFiles;
import kith.core.storage.StageFiles;
import org.apache.avro.Schema;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.specific.SpecificRecord;
import org.apache.hadoop.conf.Configuration;

/** Reads one Avro file, and lists its blocks in the index. */
record BlockScan(
    Configuration conf, StageFiles stage, String file, DataSet set, Values.Sender out) {
  /** Takes each record, and returns the number under which its block is to be found. */
  interface Numbering<T> {
    int of(T record, long place, int keyOfBlock) throws IOException;
  }

  /** Gives the records of one block in turn. */
  private interface Records<T> {
    T next() throws IOException;
  }

  <T extends SpecificRecord> void run(T reused, Numbering<T> numbering) throws IOException {
    DatumReader<T> decoder = AvroFiles.decoder(reused);
    scan(
        (written, bytes) -> {
          Decoder in = AvroFiles.open(decoder, written, bytes);
          return () -> decoder.read(reused, in);
        },
        numbering);
  }

  <T extends WireRecord> void runCursor(BiFunction<Schema, Bytes, T> opener, Numbering<T> numbering)
      throws IOException {
    scan(
        (written, bytes) -> {
          T cursor = opener.apply(written, bytes);
          return () -> {
            checkState(cursor.next());
            return cursor;
          };
        },
        numbering);
  }

  private <T> void scan(BiFunction<Schema, Bytes, Records<T>> opener, Numbering<T> numbering)
      throws IOException {
    stage.readBlocks(
        conf,
        file,
        (block, written, bytes) -> {
          Records<T> records = opener.apply(written, bytes);
          int keyOfBlock = (int) Seeds.mix(file.hashCode(), block.first());
          IntSet ranges = new IntOpenHashSet();
          int least = Integer.MAX_VALUE;
          int most = Integer.MIN_VALUE;
          for (int i = 0, last = 0; i < block.records(); i++) {
            int number = numbering.of(records.next(), block.first() + i, keyOfBlock);
            least = Math.min(least, number);
            most = Math.max(most, number);
            if (i == 0 || set.rangeOf(number) != last) {
              last = set.rangeOf(number);
              ranges.add(last);
            }
          }
          for (int range : ranges) {
            out.pointer(set, range, new Values.Pointer(file, block, least, most));
          }
        });
  }
}
