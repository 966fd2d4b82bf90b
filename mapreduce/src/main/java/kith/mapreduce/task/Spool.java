package kith.mapreduce.task;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A file of blocks that one job has already packed for the next job's shuffle. */
public record Spool(String file, long bytes) implements Source {
  private static final int END = -1;
  private static final int BUFFER_BYTES = 1 << 16;

  static Shuffle.Sink create(Configuration conf, Path file) throws IOException {
    DataOutputStream out = file.getFileSystem(conf).create(file, true, BUFFER_BYTES);
    return new Shuffle.Sink() {
      @Override
      public void write(int key, Bytes block) throws IOException {
        out.writeLong((long) key << 32 | block.length());
        out.write(block.array(), block.offset(), block.length());
      }

      @Override
      public void close() throws IOException {
        try (out) {
          out.writeLong(END);
        }
      }
    };
  }

  @Override
  public void map(Task task, Shuffle out) throws IOException {
    try (Reader in = open(task.conf())) {
      Bytes block = new Bytes();
      long read = 0;
      for (int key; (key = in.next(block)) != Buckets.END; ) {
        out.forward(key, block);
        read += block.length();
        task.progress((double) read / bytes);
      }
    }
  }

  public Reader open(Configuration conf) throws IOException {
    Path path = new Path(file);
    return new Reader(path.getFileSystem(conf).open(path, BUFFER_BYTES));
  }

  /** Gives the blocks as they were written, which is in order only if they have one key. */
  public static final class Reader implements Buckets.SortedBlocks, Closeable {
    private final DataInputStream in;
    private byte[] buffer = new byte[0];

    private Reader(DataInputStream in) {
      this.in = in;
    }

    @Override
    public int next(Bytes block) throws IOException {
      long header = in.readLong();
      if (header == END) {
        return Buckets.END;
      }
      int length = (int) header;
      buffer = ByteArrays.grow(buffer, length, 0);
      in.readFully(buffer, 0, length);
      block.view(buffer, 0, length);
      return (int) (header >> 32);
    }

    /** The records of a spool that has one bucket and one tag. */
    public Buckets asOneBucket() {
      Buckets buckets = new Buckets(this);
      buckets.next();
      return buckets;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  @Override
  public List<String> hosts(Configuration conf) throws IOException {
    return Source.hostsOf(conf, file, 0);
  }
}
