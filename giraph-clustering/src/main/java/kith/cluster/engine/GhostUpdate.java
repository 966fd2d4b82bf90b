package kith.cluster.engine;

import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;

/** A customer's new label, for a slice that has the customer as a ghost. */
public final class GhostUpdate extends WireRecord {
  private static final Channel CHANNEL = Channel.of(GhostUpdate.class);

  public int customer;
  public int label;

  public GhostUpdate(Mailbox mail) {
    super(mail.received(CHANNEL));
  }

  static void send(Mailbox mail, int slice, int customer, int label) {
    mail.to(slice, CHANNEL).putInt(customer).putInt(label);
  }

  @Override
  protected void read(Unpacker in) {
    customer = in.getInt();
    label = in.getInt();
  }
}
