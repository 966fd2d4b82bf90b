package kith.profile.index;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import kith.core.Seeds;
import kith.core.storage.AvroFiles;
import kith.core.storage.StageFiles;
import org.apache.avro.io.DatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.hadoop.conf.Configuration;

/** Reads one Avro file, and lists its blocks in the index. */
record BlockScan(
    Configuration conf, StageFiles stage, String file, DataSet set, Values.Sender out) {
  /** Takes each record, and returns the number under which its block is to be found. */
  interface Numbering<T> {
    int of(T record, long place, int keyOfBlock) throws IOException;
  }

  <T extends SpecificRecord> void run(T reused, Numbering<T> numbering) throws IOException {
    run(AvroFiles.decoder(reused), reused, numbering);
  }

  <T> void run(DatumReader<T> decoder, T reused, Numbering<T> numbering) throws IOException {
    stage.readBlocks(
        conf,
        file,
        (block, written, records) -> {
          if (block.first() == 0) {
            decoder.setSchema(written);
          }
          int keyOfBlock = (int) Seeds.mix(file.hashCode(), block.first());
          IntSet ranges = new IntOpenHashSet();
          int least = Integer.MAX_VALUE;
          int most = Integer.MIN_VALUE;
          for (int i = 0, last = 0; i < block.records(); i++) {
            int number = numbering.of(decoder.read(reused, records), block.first() + i, keyOfBlock);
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
