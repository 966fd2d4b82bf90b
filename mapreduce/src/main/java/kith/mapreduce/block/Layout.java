package kith.mapreduce.block;

import com.google.common.primitives.Longs;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.IOException;
import java.io.Serializable;
import kith.core.network.Parts;
import org.apache.hadoop.conf.Configuration;

/** How a shuffle is cut into buckets. Each reducer takes a run of them, one bucket at a time. */
public record Layout(int reducers, int bucketsPerReducer) implements Serializable {
  public static final Layout ONE_BUCKET = new Layout(1, 1);

  /** The Hadoop setting for the bytes of input in one bucket. */
  public static final String BUCKET_SETTING = "kith.bucket.bytes";

  /** A reducer's tables for one bucket should stay in the cache. */
  private static final long DEFAULT_BUCKET_BYTES = 1 << 20;

  /**
   * So should a mapper's open blocks. Past so many, buckets first grow to three times their size.
   */
  private static final int FEW_BUCKETS = 512;

  /** Past this, each mapper's blocks would get too small to pay for their own headers. */
  private static final int MAX_BUCKETS = 1 << 15;

  /** The size of a bucket, for an input of this size. */
  public static long bucketBytes(Configuration conf, long bytes) {
    long least = Math.max(1, conf.getLongBytes(BUCKET_SETTING, DEFAULT_BUCKET_BYTES));
    return Math.max(
        least, bytes / Longs.constrainToRange(bytes / least / 3, FEW_BUCKETS, MAX_BUCKETS));
  }

  public static Layout forBytes(Configuration conf, int reducers, long bytes) {
    long buckets = Math.min(MAX_BUCKETS, bytes / bucketBytes(conf, bytes));
    return new Layout(reducers, (int) Math.max(1, buckets / reducers));
  }

  public int buckets() {
    return reducers * bucketsPerReducer;
  }

  /** Buckets rise with the unsigned hash, so their order of keys is the same for every layout. */
  public int ofHash(long hash) {
    return (int) (((hash >>> 32) * buckets()) >>> 32);
  }

  /** Spreads numbers that may follow a pattern. */
  public int ofNumber(long number) {
    return ofHash(HashCommon.murmurHash3(number));
  }

  /** Buckets rise with the customer's number, and reducer i gets part i. */
  public int ofCustomer(Parts parts, int customer) {
    int part = parts.of(customer);
    return part * bucketsPerReducer
        + (customer - parts.start(part)) / customersPerBucket(parts, part);
  }

  /** The width of the range that {@link #ofCustomer} gives each bucket of a part. */
  public int customersPerBucket(Parts parts, int part) {
    return parts.size(part) / bucketsPerReducer + 1;
  }

  /** Takes the customers from {@code first} up to, and without, {@code end}. */
  public interface RangeVisitor {
    void visit(int first, int end) throws IOException;
  }

  /**
   * Takes a reducer through all customers of its part, also through buckets that have no records.
   */
  public void forEachRange(Buckets buckets, Parts parts, int part, RangeVisitor visitor)
      throws IOException {
    int end = parts.start(part + 1);
    for (int bucket = part * bucketsPerReducer;
        bucket < (part + 1) * bucketsPerReducer && firstCustomer(parts, bucket) < end;
        bucket++) {
      buckets.moveTo(bucket);
      int first = firstCustomer(parts, bucket);
      visitor.visit(first, Math.min(end, first + customersPerBucket(parts, part)));
    }
  }

  public int firstCustomer(Parts parts, int bucket) {
    int part = bucket / bucketsPerReducer;
    return parts.start(part) + bucket % bucketsPerReducer * customersPerBucket(parts, part);
  }
}
