package kith.cluster.leiden;

import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;

/** A linked customer, for every slice. {@code loose} says that it has no ordinary edge. */
final class LinkedCustomer extends WireRecord {
  private static final Channel CHANNEL = Channel.of(LinkedCustomer.class);

  int number;
  int group;
  int name;
  long strength;
  int earlier;
  boolean loose;
  boolean changed;

  LinkedCustomer(Mailbox mail) {
    super(mail.received(CHANNEL));
  }

  static void send(
      Mailbox mail,
      int number,
      int group,
      int name,
      long strength,
      int earlier,
      boolean loose,
      boolean changed) {
    mail.toAll(CHANNEL)
        .putInt(number)
        .putSmall(group + 1)
        .putInt(name)
        .putLong(strength)
        .putSmall(earlier)
        .putFlag(loose)
        .putFlag(changed);
  }

  @Override
  protected void read(Unpacker in) {
    number = in.getInt();
    group = in.getSmall() - 1;
    name = in.getInt();
    strength = in.getLong();
    earlier = in.getSmall();
    loose = in.getFlag();
    changed = in.getFlag();
  }
}
