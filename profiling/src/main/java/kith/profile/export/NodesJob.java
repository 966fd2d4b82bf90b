package kith.profile.export;

import com.google.common.collect.Lists;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import kith.core.avro.KnownCase;
import kith.core.avro.LeadProfile;
import kith.core.avro.MemberProfile;
import kith.core.avro.RingProfile;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.collect.TextList;
import kith.core.measure.Tally;
import kith.core.measure.Totals;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.StageFiles;
import kith.mapreduce.JobOutput;
import kith.mapreduce.Jobs;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;

/**
 * Brings together, at each customer's id, what the network and the profiles say of it, and writes
 * its node.
 */
record NodesJob(Export export) implements Reduction {
  private enum Tag {
    CUSTOMER,
    CELLS
  }

  static JobOutput run(Jobs jobs, Export export, Selection selection) throws IOException {
    List<Source> sources = new ArrayList<>();
    IntStream.range(0, export.network().parts().count())
        .forEach(part -> sources.add(new FromNetwork(export, selection, part)));
    Profiles profiles = export.profiles();
    for (String dataSet :
        List.of(Profiles.MEMBERS, Profiles.LEADS, Profiles.RINGS, Profiles.CASES)) {
      if (profiles != null) {
        profiles
            .files()
            .parts(dataSet)
            .forEach(name ->
                sources.add(new FromProfiles(export, selection, profiles.files().only(name))));
      }
    }
    return jobs.shuffle(
        "describing customers",
        sources,
        jobs.layoutFor(Source.bytesOf(sources)),
        new NodesJob(export));
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    int columns = new Columns(export).all.size();
    try (GraphSink sink = export.open(task::fragment)) {
      while (buckets.next()) {
        TextIndex ids = new TextIndex();
        IntArrayList numbers = new IntArrayList();
        for (Chosen chosen = new Chosen(buckets); chosen.next(); ) {
          ids.add(chosen.id);
          numbers.add(chosen.customer);
        }
        String[][] cells = new String[ids.size()][columns];
        int[][] ranks = new int[ids.size()][columns];
        for (Cells some = new Cells(buckets); some.next(); ) {
          int place = ids.find(some.id);
          if (cells[place][some.first] == null || some.rank < ranks[place][some.first]) {
            ranks[place][some.first] = some.rank;
            for (int i = 0; i < some.texts.size(); i++) {
              cells[place][some.first + i] = some.texts.string(i);
            }
          }
        }
        for (int place : ids.inHashOrder()) {
          sink.customer(
              new GraphSink.Node(numbers.getInt(place), ids.get(place, new Bytes())), cells[place]);
        }
      }
    }
  }

  private record FromNetwork(Export export, Selection selection, int part) implements PartSource {
    @Override
    public Network network() {
      return export.network();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Network network = network();
      Columns columns = new Columns(export);
      Selection.Part chosen = selection.new Part(task.conf(), part);
      BitSet flags = network.readFlags(task.conf(), part);
      for (int customer : chosen.customers) {
        Chosen.send(out, chosen.node(customer));
        Cells.send(
            out,
            chosen.node(customer).id(),
            columns.flagged,
            1,
            List.of(flags.get(customer - network.parts().start(part))));
      }
      Int2ObjectMap<Totals> totals = new Int2ObjectOpenHashMap<>();
      network.readAmounts(
          task.conf(),
          part,
          amount -> {
            if (chosen.has(amount.getCustomer())) {
              totals
                  .computeIfAbsent(amount.getCustomer(), unused -> new Totals(network.measures()))
                  .add(amount.getMeasure(), Tally.parse(amount.getTally().toString()));
            }
          });
      for (int customer : totals.keySet()) {
        Cells.send(
            out, chosen.node(customer).id(), columns.measures, 0, totals.get(customer).cells());
      }
      SetMultimap<Long, String> values = MultimapBuilder.hashKeys().treeSetValues().build();
      network.readAttributes(
          task.conf(),
          part,
          value -> {
            if (chosen.has(value.getCustomer())) {
              values.put(
                  (long) value.getAttribute() << 32 | value.getCustomer(),
                  value.getValue().toString());
            }
          });
      for (long owner : values.keySet()) {
        Cells.send(
            out,
            chosen.node((int) owner).id(),
            columns.measures + network.measures().size() + (int) (owner >> 32),
            0,
            List.of(String.join("|", values.get(owner))));
      }
    }
  }

  /**
   * A customer's community and ring are the ones that were asked for, or else the first and the
   * most suspicious.
   */
  private record FromProfiles(Export export, Selection selection, StageFiles file)
      implements Source {
    @Override
    public long bytes() {
      return file.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      Configuration conf = task.conf();
      Columns columns = new Columns(export);
      Sender chosen = new Sender(out, selection.load(conf));
      file.readAll(
          conf,
          Profiles.MEMBERS,
          new MemberProfile(),
          member -> {
            if (export.community() == 0 || member.getCommunity() == export.community()) {
              chosen.send(
                  member.getCustomer(),
                  0,
                  (int) member.getCommunity(),
                  Lists.transform(Columns.OF_MEMBERS, field -> member.get(field.pos())));
            }
          });
      // The profiles also have the cases that were confirmed in the explorer.
      file.readAll(
          conf,
          Profiles.CASES,
          new KnownCase(),
          known -> chosen.send(known.getCustomer(), columns.flagged, 0, List.of(true)));
      file.readAll(
          conf,
          Profiles.LEADS,
          new LeadProfile(),
          lead -> chosen.send(lead.getCustomer(), columns.leadScore, 0, List.of(lead.getScore())));
      int[] rank = {0};
      file.readAll(
          conf,
          Profiles.RINGS,
          new RingProfile(),
          ring -> {
            rank[0]++;
            for (CharSequence id : ring.getMembers()) {
              if (export.ring() == 0 || ring.getRing() == export.ring()) {
                chosen.send(id, columns.ring, rank[0], List.of(ring.getRing(), ring.getScore()));
              }
            }
          });
    }
  }

  private record Sender(Shuffle out, Predicate<Bytes> isChosen) {
    void send(CharSequence customer, int first, int rank, List<?> values) throws IOException {
      Bytes id = new Bytes().view((Utf8) customer);
      if (isChosen.test(id)) {
        Cells.send(out, id, first, rank, values);
      }
    }
  }

  private static final class Chosen extends WireRecord {
    final Bytes id = new Bytes();
    int customer;

    Chosen(Buckets buckets) {
      super(buckets.records(Tag.CUSTOMER));
    }

    static void send(Shuffle out, GraphSink.Node node) throws IOException {
      out.by(node.id(), Tag.CUSTOMER).putInt(node.number());
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      customer = in.getInt();
    }
  }

  /**
   * A customer's cells from the column {@code first} on. Of several such records, that of the least
   * rank counts.
   */
  private static final class Cells extends WireRecord {
    final Bytes id = new Bytes();
    int first;
    int rank;
    final TextList texts = new TextList();

    Cells(Buckets buckets) {
      super(buckets.records(Tag.CELLS));
    }

    static void send(Shuffle out, Bytes id, int first, int rank, List<?> values)
        throws IOException {
      TextList texts = new TextList();
      values.forEach(value -> texts.add(Bytes.of(value.toString())));
      out.by(id, Tag.CELLS).putSmall(first).putSmall(rank).putTexts(texts);
    }

    @Override
    protected void read(Unpacker in) {
      in.getText(id);
      first = in.getSmall();
      rank = in.getSmall();
      in.getTexts(texts);
    }
  }
}
