package kith.cluster;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import kith.cluster.bsp.Post;
import org.apache.hadoop.io.Writable;

/** A letter as a Giraph message. */
public final class LetterWritable implements Writable {
  private Post.Letter letter;

  public LetterWritable() {
    this(new Post.Letter(0, 0, new int[0]));
  }

  LetterWritable(Post.Letter letter) {
    this.letter = letter;
  }

  Post.Letter letter() {
    return letter;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(letter.from());
    out.writeByte(letter.channel());
    out.writeInt(letter.records().length);
    ByteBuffer bytes =
        ByteBuffer.allocate(Integer.BYTES * letter.records().length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(letter.records());
    out.write(bytes.array());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    letter = new Post.Letter(in.readInt(), in.readByte(), new int[in.readInt()]);
    byte[] bytes = new byte[Integer.BYTES * letter.records().length];
    in.readFully(bytes);
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(letter.records());
  }
}
