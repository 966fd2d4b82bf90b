package kith.profile.export;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.function.Predicate;
import kith.core.avro.MemberProfile;
import kith.core.avro.RingProfile;
import kith.core.collect.Bytes;
import kith.core.collect.RankedBits;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.StageFiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The customers of an export.
 *
 * @param listed the job that listed the ids of a community or ring; null for all customers
 */
record Selection(Network network, @Nullable JobOutput listed) implements Serializable {
  private static final String IDS = "chosen-ids";

  static Selection of(Jobs jobs, Export export) throws IOException {
    if (export.community() == 0 && export.ring() == 0) {
      return new Selection(export.network(), null);
    }
    StageFiles files = requireNonNull(export.profiles()).files();
    return new Selection(
        export.network(),
        jobs.map(
            "choosing customers",
            files.parts(export.ring() == 0 ? Profiles.MEMBERS : Profiles.RINGS).stream()
                .map(name -> new Listing(files.only(name), export.community(), export.ring()))
                .toList()));
  }

  private record Listing(StageFiles file, long community, int ring) implements Source {
    @Override
    public long bytes() {
      return file.bytes();
    }

    @Override
    public void map(Task task, Shuffle unused) throws IOException {
      TextList ids = new TextList();
      Bytes text = new Bytes();
      file.readAll(
          task.conf(),
          Profiles.MEMBERS,
          new MemberProfile(),
          member -> {
            if (member.getCommunity() == community) {
              ids.add(text.view((Utf8) member.getCustomer()));
            }
          });
      file.readAll(
          task.conf(),
          Profiles.RINGS,
          new RingProfile(),
          row -> {
            if (row.getRing() == ring) {
              row.getMembers().forEach(id -> ids.add(text.view((Utf8) id)));
            }
          });
      task.note(IDS + "-" + file.checksums().firstKey(), ids);
    }
  }

  /** Tells the chosen ids from the others. */
  Predicate<Bytes> load(Configuration conf) throws IOException {
    if (listed == null) {
      return id -> true;
    }
    TextIndex chosen = new TextIndex();
    Bytes text = new Bytes();
    for (TextList ids : listed.notes(conf, IDS, TextList.class)) {
      for (int i = 0; i < ids.size(); i++) {
        chosen.add(ids.get(i, text));
      }
    }
    return id -> chosen.find(id) != TextIndex.ABSENT;
  }

  /** The chosen customers of one part. */
  final class Part {
    final IntArrayList customers = new IntArrayList();
    private final TextList ids = new TextList();
    private final RankedBits places;
    private final int first;
    private final int[] groupOf;

    Part(Configuration conf, int part) throws IOException {
      first = network.parts().start(part);
      Predicate<Bytes> isChosen = load(conf);
      BitSet chosen = new BitSet();
      network.readCustomers(
          conf,
          part,
          (customer, id, label) -> {
            if (isChosen.test(id)) {
              chosen.set(customer - first);
              customers.add(customer);
              ids.add(id);
            }
          });
      places = new RankedBits(chosen);
      groupOf = network.readGroupMembers(conf, part);
    }

    boolean has(int customer) {
      return places.placeOf(customer - first) >= 0;
    }

    GraphSink.Node node(int customer) {
      return new GraphSink.Node(customer, ids.get(places.placeOf(customer - first), new Bytes()));
    }

    int groupOf(int customer) {
      return groupOf[customer - first];
    }
  }
}
