package kith.profile.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import kith.core.codec.Unpacker;
import kith.core.collect.Bytes;
import kith.core.storage.AvroFiles;
import kith.core.storage.RandomReader;
import kith.core.storage.StageFiles;
import kith.mapreduce.index.IndexFiles;
import org.apache.avro.Schema;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.specific.SpecificRecord;

/** Follows the index's entries to their values, and to the blocks that they point to. */
final class Lookup {
  private final RandomReader reader;
  private final IndexFiles index;

  /** Takes a record, which is reused, and its place in its file. */
  interface Visitor<T> {
    void visit(T record, long place) throws IOException;
  }

  Lookup(RandomReader reader, StageFiles files) {
    this.reader = reader;
    index = new IndexFiles(reader, files, IndexJob.INDEX);
  }

  Unpacker values(Kind kind, int key) throws IOException {
    return index.find(kind.number, key);
  }

  /** Each once, in rising order. */
  int[] numbers(Kind kind, int key) throws IOException {
    IntStream.Builder numbers = IntStream.builder();
    for (Values.OneNumber value = new Values.OneNumber(values(kind, key)); value.next(); ) {
      numbers.add(value.number);
    }
    return numbers.build().sorted().distinct().toArray();
  }

  int[] numbers(Kind kind, String name) throws IOException {
    return numbers(kind, Values.hashOf(Bytes.of(name)));
  }

  /** The blocks that may have records with this number, in the order of the files. */
  List<Values.Pointer> blocks(DataSet set, int number) throws IOException {
    List<Values.Pointer> blocks = new ArrayList<>();
    for (Unpacker values = index.find(set.kind, set.rangeOf(number)); values.hasNext(); ) {
      Values.Pointer pointer = Values.Pointer.read(values);
      if (pointer.least() <= number && number <= pointer.most()) {
        blocks.add(pointer);
      }
    }
    blocks.sort(
        Comparator.comparing(Values.Pointer::file)
            .thenComparingLong(pointer -> pointer.block().first()));
    return blocks;
  }

  /** Makes a reader of a block, from its schema and its bytes. */
  <T> T open(StageFiles stage, Values.Pointer pointer, BiFunction<Schema, Bytes, T> opener)
      throws IOException {
    return opener.apply(
        reader.schema(stage, pointer.file(), pointer.block()),
        Bytes.of(reader.read(stage, pointer.file(), pointer.block().extent())));
  }

  /** Visits all records of the blocks that may have this number. */
  <T extends SpecificRecord> void read(
      StageFiles stage, DataSet set, int number, T reused, Visitor<T> visitor) throws IOException {
    for (Values.Pointer pointer : blocks(set, number)) {
      DatumReader<T> decoder = AvroFiles.decoder(reused);
      Decoder records =
          open(stage, pointer, (written, bytes) -> AvroFiles.open(decoder, written, bytes));
      for (int i = 0; i < pointer.block().records(); i++) {
        visitor.visit(decoder.read(reused, records), pointer.block().first() + i);
      }
    }
  }
}
