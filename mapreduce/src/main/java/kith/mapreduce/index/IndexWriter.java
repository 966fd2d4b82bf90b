package kith.mapreduce.index;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.core.storage.AvroFiles;
import kith.core.storage.Extent;
import kith.core.storage.FileChecksum;
import kith.core.storage.StageFiles;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Task;

/**
 * Writes one reducer's file of an index: a hash table on disk. Each of the reducer's buckets is
 * dealt into pages, so nothing is sorted, and a lookup reads one page. The pages are followed by a
 * directory of them, and that by a footer that says where the directory is.
 */
public final class IndexWriter implements Closeable {
  static final int FOOTER_BYTES = 16;
  private static final int PAGE_BYTES = 4096;

  private final OutputStream out;
  private final Packer directory = new Packer();
  private final int buckets;
  private final Bytes view = new Bytes();
  private int bucket;
  private long written;

  // The current bucket's entries.
  private final Packer entries = new Packer();
  private final IntArrayList ends = new IntArrayList();
  private final IntArrayList hashes = new IntArrayList();
  private byte[] pages = {};

  public IndexWriter(Task task, String dataSet, Layout layout) throws IOException {
    out =
        new BufferedOutputStream(
            FileChecksum.create(
                task.conf(),
                task.file(
                    AvroFiles.partName(dataSet, task.index())
                        .replace(StageFiles.AVRO, StageFiles.INDEX))));
    buckets = layout.bucketsPerReducer();
  }

  static int pageOf(int hash, int pages) {
    return (int) ((Integer.toUnsignedLong(hash) * pages) >>> Integer.SIZE);
  }

  public void add(int kind, int key, Bytes value) {
    IndexEntry.write(entries, kind, key, value);
    ends.add(entries.size());
    hashes.add((int) IndexEntry.hash(kind, key));
  }

  /** Writes the entries that were added as those of this bucket of the layout. */
  public void endBucket(int number) throws IOException {
    skipTo(number % buckets);
    int count = entries.size() / PAGE_BYTES + 1;
    int[] next = new int[count + 1];
    int[] hash = hashes.elements();
    int[] end = ends.elements();
    for (int i = 0, start = 0; i < ends.size(); start = end[i++]) {
      hash[i] = pageOf(hash[i], count);
      next[hash[i] + 1] += end[i] - start;
    }
    for (int page = 0; page < count; page++) {
      next[page + 1] += next[page];
    }
    pages = ByteArrays.grow(pages, entries.size(), 0);
    byte[] unsorted = entries.packed(view).array();
    for (int i = 0, start = 0; i < ends.size(); start = end[i++]) {
      System.arraycopy(unsorted, start, pages, next[hash[i]], end[i] - start);
      next[hash[i]] += end[i] - start;
    }
    directory.putSmall(count);
    for (int page = 0, start = 0; page < count; start = next[page++]) {
      Extent.of(written + start, view.view(pages, start, next[page] - start)).write(directory);
    }
    out.write(pages, 0, entries.size());
    written += entries.size();
    bucket++;
    entries.clear();
    ends.clear();
    hashes.clear();
  }

  private void skipTo(int wanted) {
    for (; bucket < wanted; bucket++) {
      directory.putSmall(0);
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      skipTo(buckets);
      Extent place = Extent.of(written, directory.packed(view));
      out.write(directory.toArray());
      out.write(
          ByteBuffer.allocate(FOOTER_BYTES)
              .putLong(place.offset())
              .putInt(place.length())
              .putInt(place.checksum())
              .array());
    }
  }
}
