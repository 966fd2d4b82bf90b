package kith.mapreduce.task;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import kith.core.collect.Bytes;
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
    Path path = new Path(file);
    try (DataInputStream in = path.getFileSystem(task.conf()).open(path, BUFFER_BYTES)) {
      byte[] block = new byte[0];
      Bytes view = new Bytes();
      long read = 0;
      for (long header; (header = in.readLong()) != END; ) {
        int length = (int) header;
        block = ByteArrays.grow(block, length, 0);
        in.readFully(block, 0, length);
        out.forward((int) (header >> 32), view.view(block, 0, length));
        read += length;
        task.progress((double) read / bytes);
      }
    }
  }

  @Override
  public List<String> hosts(Configuration conf) throws IOException {
    return Source.hostsOf(conf, file, 0);
  }
}
