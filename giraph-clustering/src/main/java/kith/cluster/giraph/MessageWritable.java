package kith.cluster.giraph;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import kith.cluster.engine.Message;
import org.apache.hadoop.io.Writable;

/** A {@link Message} as Giraph sends it. */
public final class MessageWritable implements Writable {
  private Message message;

  public MessageWritable() {
    this(new Message(0, "", new byte[0]));
  }

  MessageWritable(Message message) {
    this.message = message;
  }

  Message message() {
    return message;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(message.from());
    out.writeUTF(message.channel());
    out.writeInt(message.records().length);
    out.write(message.records());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    message = new Message(in.readInt(), in.readUTF(), new byte[in.readInt()]);
    in.readFully(message.records());
  }
}
