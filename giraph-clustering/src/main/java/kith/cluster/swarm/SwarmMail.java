package kith.cluster.swarm;

import java.util.ArrayList;
import java.util.List;
import kith.cluster.engine.Channel;
import kith.cluster.engine.Mailbox;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;

/** The records that the islands and their master exchange. */
final class SwarmMail {
  private SwarmMail() {}

  /** A particle comes to an island, where its marks decide its place. */
  static final class Arrival extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Arrival.class);

    int island;
    long[] marks = {};
    Particle particle = new Particle(0, marks, marks);

    Arrival(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int slice, int island, long[] marks, Particle particle) {
      mail.to(slice, CHANNEL)
          .putSmall(island)
          .putLongs(marks)
          .putInt(particle.customer)
          .putLongs(particle.values)
          .putLongs(particle.string);
    }

    @Override
    protected void read(Unpacker in) {
      island = in.getSmall();
      marks = in.getLongs();
      particle = new Particle(in.getInt(), in.getLongs(), in.getLongs());
    }
  }

  /** To the master: the islands have flown so many iterations. */
  static final class Flown extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Flown.class);

    int iterations;

    Flown(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int iterations) {
      mail.toMaster(CHANNEL).putSmall(iterations);
    }

    @Override
    protected void read(Unpacker in) {
      iterations = in.getSmall();
    }
  }

  /** To the master: so many particles of one island hold a string. */
  static final class Support extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Support.class);

    long[] string = {};
    int holders;

    Support(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, long[] string, int holders) {
      mail.toMaster(CHANNEL).putLongs(string).putSmall(holders);
    }

    @Override
    protected void read(Unpacker in) {
      string = in.getLongs();
      holders = in.getSmall();
    }
  }

  /**
   * From the master: what the islands do next, and the strings that they share, the most widely
   * held first.
   */
  static final class Order extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Order.class);

    /** The flight is over. The strings are all there are, and a string's position is its label. */
    boolean land;

    boolean migrate;
    final List<SwarmMaster.Held> strings = new ArrayList<>();

    Order(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, boolean land, boolean migrate, List<SwarmMaster.Held> strings) {
      Packer record = mail.toAll(CHANNEL).putFlag(land).putFlag(migrate).putSmall(strings.size());
      strings.forEach(held -> record.putLongs(held.values()).putSmall(held.holders()));
    }

    @Override
    protected void read(Unpacker in) {
      land = in.getFlag();
      migrate = in.getFlag();
      strings.clear();
      for (int left = in.getSmall(); left > 0; left--) {
        strings.add(new SwarmMaster.Held(in.getLongs(), in.getSmall()));
      }
    }
  }

  /** To a customer's slice: the label of the string that its particle has ended with. */
  static final class Finding extends WireRecord {
    private static final Channel CHANNEL = Channel.of(Finding.class);

    int customer;
    int label;

    Finding(Mailbox mail) {
      super(mail.received(CHANNEL));
    }

    static void send(Mailbox mail, int slice, int customer, int label) {
      mail.to(slice, CHANNEL).putInt(customer).putSmall(label);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      label = in.getSmall();
    }
  }
}
