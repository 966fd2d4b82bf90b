package kith.mapreduce.index;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kith.core.codec.Unpacker;
import kith.core.storage.Extent;
import kith.core.storage.RandomReader;
import kith.core.storage.StageFiles;
import kith.mapreduce.block.Layout;

/** Looks into the files that the {@link IndexWriter}s of one job wrote. */
public final class IndexFiles {
  private final RandomReader reader;
  private final StageFiles stage;
  private final List<String> names;

  /** By file, the pages of each of its buckets. */
  private final Map<Integer, List<Extent[]>> directories = new HashMap<>();

  public IndexFiles(RandomReader reader, StageFiles stage, String dataSet) {
    this.reader = reader;
    this.stage = stage;
    names = stage.parts(dataSet);
  }

  /**
   * The values of entries that were {@link IndexEntry#send sent}, one after another, in no fixed
   * order.
   */
  public Unpacker find(int kind, int key) throws IOException {
    return find(IndexEntry.hash(kind, key), kind, key);
  }

  /** The same for entries whose bucket is that of some other hash. */
  public Unpacker find(long hashOfBucket, int kind, int key) throws IOException {
    int each = directory(0).size();
    int bucket = new Layout(names.size(), each).ofHash(hashOfBucket);
    Extent[] pages = directory(bucket / each).get(bucket % each);
    List<byte[]> values = new ArrayList<>();
    if (pages.length > 0) {
      byte[] page =
          reader.read(
              stage,
              names.get(bucket / each),
              pages[IndexWriter.pageOf((int) IndexEntry.hash(kind, key), pages.length)]);
      for (IndexEntry entry = new IndexEntry(Unpacker.of(List.of(page))); entry.next(); ) {
        if (entry.key == key && entry.kind == kind) {
          values.add(entry.value.copy());
        }
      }
    }
    return Unpacker.of(values);
  }

  private List<Extent[]> directory(int file) throws IOException {
    List<Extent[]> directory = directories.get(file);
    if (directory == null) {
      String name = names.get(file);
      ByteBuffer footer =
          ByteBuffer.wrap(
              reader.readUnchecked(
                  stage,
                  name,
                  stage.sizeOf(name) - IndexWriter.FOOTER_BYTES,
                  IndexWriter.FOOTER_BYTES));
      directory =
          read(
              Unpacker.of(
                  List.of(
                      reader.read(
                          stage,
                          name,
                          new Extent(footer.getLong(), footer.getInt(), footer.getInt())))));
      directories.put(file, directory);
    }
    return directory;
  }

  private static List<Extent[]> read(Unpacker in) {
    List<Extent[]> buckets = new ArrayList<>();
    while (in.hasNext()) {
      Extent[] pages = new Extent[in.getSmall()];
      Arrays.setAll(pages, page -> Extent.read(in));
      buckets.add(pages);
    }
    return buckets;
  }
}
