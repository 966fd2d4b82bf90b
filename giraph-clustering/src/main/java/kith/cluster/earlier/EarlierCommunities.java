package kith.cluster.earlier;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kith.cluster.engine.EarlierRun;
import kith.core.avro.Strength;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.network.Parts;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.Serialized;
import kith.core.storage.StageFiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Joins an earlier run's members to this network's customers by the hashes of their ids, in two
 * jobs. The result is only a start, so a collision would do no harm.
 *
 * @param files one for each part of the network
 */
public record EarlierCommunities(ImmutableList<String> files) implements Serializable {
  private static final String BY_CUSTOMER = "by-customer";
  private static final String PART = "earlier-part";

  private enum Tag {
    COMMUNITY,
    STRENGTH,
    CUSTOMER
  }

  /** {@code memberships} are the files of that run's cluster stage, if it still has them. */
  public static EarlierCommunities find(
      Jobs jobs, Network network, Profiles earlier, @Nullable StageFiles memberships)
      throws IOException {
    Parts parts = network.parts();
    List<Source> sources = new ArrayList<>();
    IntStream.range(0, parts.count()).forEach(part -> sources.add(new Customers(network, part)));
    earlier
        .files()
        .parts(Profiles.MEMBERS)
        .forEach(name -> sources.add(new Members(new Profiles(earlier.files().only(name)))));
    if (memberships != null) {
      memberships
          .parts(Communities.STRENGTHS)
          .forEach(name -> sources.add(new Strengths(memberships.only(name))));
    }
    long bytes = Source.bytesOf(sources);
    Layout byCustomer = Layout.forBytes(jobs.conf(), parts.count(), bytes);
    JobOutput joined =
        jobs.shuffle(
            "finding the previous members",
            sources,
            jobs.layoutFor(bytes),
            new Join(parts, byCustomer));
    JobOutput placed =
        jobs.shuffle(
            "placing the previous members",
            joined.spools(jobs.conf(), BY_CUSTOMER),
            byCustomer,
            new Place(parts));
    return new EarlierCommunities(
        placed.files(jobs.conf(), PART).stream()
            .map(file -> file.getPath().toString())
            .collect(toImmutableList()));
  }

  public EarlierRun reader(Configuration conf) {
    return part -> Serialized.read(conf, new Path(files.get(part)), EarlierRun.Part.class);
  }

  /**
   * What one of the runs knows of an id: a community, the bits of a strength, or a customer's
   * number.
   */
  private static final class Fact extends WireRecord {
    long identity;
    long value;

    Fact(Buckets buckets, Tag tag) {
      super(buckets.records(tag));
    }

    static void send(Shuffle out, Tag tag, long identity, long value) throws IOException {
      out.to(out.layout().ofHash(identity), tag).putLong(identity).putLong(value);
    }

    @Override
    protected void read(Unpacker in) {
      identity = in.getLong();
      value = in.getLong();
    }
  }

  private static final class Found extends WireRecord {
    int customer;
    int community;
    double strength;

    Found(Buckets buckets) {
      super(buckets.records(OnlyTag.RECORD));
    }

    static void send(Shuffle out, Parts parts, int customer, int community, double strength)
        throws IOException {
      out.by(parts, customer, OnlyTag.RECORD).putSmall(community).putDouble(strength);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      community = in.getSmall();
      strength = in.getDouble();
    }
  }

  private record Customers(Network network, int part) implements Source {
    @Override
    public long bytes() {
      return 2L * Long.BYTES * network.parts().size(part);
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      long[] identities = network.reader(task.conf()).identities(part);
      for (int place = 0; place < identities.length; place++) {
        Fact.send(out, Tag.CUSTOMER, identities[place], network.parts().start(part) + (long) place);
      }
    }
  }

  private record Members(Profiles file) implements Source {
    @Override
    public long bytes() {
      return file.files().bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Bytes id = new Bytes();
      file.readMembers(
          task.conf(),
          member ->
              Fact.send(
                  out,
                  Tag.COMMUNITY,
                  id.view((Utf8) member.getCustomer()).hash(),
                  member.getCommunity()));
    }
  }

  private record Strengths(StageFiles file) implements Source {
    @Override
    public long bytes() {
      return file.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      file.readAll(
          task.conf(),
          Communities.STRENGTHS,
          new Strength(),
          own ->
              Fact.send(
                  out,
                  Tag.STRENGTH,
                  own.getIdentity(),
                  Double.doubleToLongBits(own.getStrength())));
    }
  }

  private record Join(Parts parts, Layout next) implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      try (Shuffle out = task.spool(BY_CUSTOMER, next)) {
        while (buckets.next()) {
          Long2LongOpenHashMap communities = read(buckets, Tag.COMMUNITY);
          Long2LongOpenHashMap strengths = read(buckets, Tag.STRENGTH);
          for (Fact customer = new Fact(buckets, Tag.CUSTOMER); customer.next(); ) {
            if (communities.containsKey(customer.identity)
                || strengths.containsKey(customer.identity)) {
              Found.send(
                  out,
                  parts,
                  (int) customer.value,
                  Math.toIntExact(communities.get(customer.identity)),
                  Double.longBitsToDouble(strengths.get(customer.identity)));
            }
          }
        }
      }
    }

    private static Long2LongOpenHashMap read(Buckets buckets, Tag tag) {
      Long2LongOpenHashMap values = new Long2LongOpenHashMap();
      for (Fact fact = new Fact(buckets, tag); fact.next(); ) {
        values.mergeLong(fact.identity, fact.value, Math::min);
      }
      return values;
    }
  }

  private record Place(Parts parts) implements Reduction {
    @Override
    public void reduce(Task task, Buckets buckets) throws IOException {
      int size = parts.size(task.index());
      EarlierRun.Part part = new EarlierRun.Part(new int[size], new double[size]);
      while (buckets.next()) {
        for (Found found = new Found(buckets); found.next(); ) {
          int place = found.customer - parts.start(task.index());
          part.communities()[place] = found.community;
          part.strengths()[place] = found.strength;
        }
      }
      task.note(PART, part);
    }
  }
}
