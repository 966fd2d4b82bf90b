package kith.profile.export;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import kith.core.avro.KnownCase;
import kith.core.avro.LeadProfile;
import kith.core.avro.MemberProfile;
import kith.core.avro.RingProfile;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.measure.Tally;
import kith.core.measure.Totals;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import org.apache.avro.Schema;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The customers of an export, and what is known of each. */
final class ExportedCustomers {
  final BitSet chosen = new BitSet();
  final List<Column> columns = new ArrayList<>();

  private final TextIndex ids;
  private final List<String> links;
  private final Bytes view = new Bytes();

  /**
   * {@code type} is as GraphML and Neo4j both spell it. A customer's value is null if there is
   * none.
   */
  record Column(String name, String type, IntFunction<@Nullable Object> value) {}

  ExportedCustomers(Configuration conf, ExportJob job) throws IOException {
    Network network = job.network();
    Profiles profiles = job.profiles();
    ids = network.readIds(conf);
    links = network.links();
    chosen.set(0, job.community() == 0 && job.ring() == 0 ? ids.size() : 0);
    Int2ObjectMap<RingProfile> rings =
        profiles == null ? Int2ObjectMaps.emptyMap() : readRings(conf, profiles, job.ring());
    boolean described = job.format() != ExportJob.Format.EDGES;
    Int2ObjectMap<MemberProfile> members =
        profiles == null || (!described && job.community() == 0)
            ? Int2ObjectMaps.emptyMap()
            : readMembers(conf, profiles, job.community());
    if (!described) {
      return;
    }
    for (Schema.Field field : MemberProfile.getClassSchema().getFields()) {
      if (field.pos() > 0 && !field.name().equals("flagged")) {
        add(field.name(), field.schema().getName(), members, row -> row.get(field.pos()));
      }
    }
    addFlags(conf, network, profiles);
    if (profiles != null) {
      Int2ObjectMap<Double> scores = new Int2ObjectOpenHashMap<>();
      profiles
          .files()
          .readAll(
              conf,
              Profiles.LEADS,
              new LeadProfile(),
              lead -> scores.put(numberOf(lead.getCustomer()), (Double) lead.getScore()));
      add("lead_score", "double", scores, score -> score);
      add("ring", "int", rings, RingProfile::getRing);
      add("ring_score", "double", rings, RingProfile::getScore);
    }
    addValues(conf, network);
  }

  private int numberOf(CharSequence id) {
    return ids.find(view.view((Utf8) id));
  }

  private <T> void add(
      String name, String type, Int2ObjectMap<T> rows, Function<T, @Nullable Object> value) {
    if (!rows.isEmpty()) {
      columns.add(
          new Column(
              name,
              type,
              customer -> rows.containsKey(customer) ? value.apply(rows.get(customer)) : null));
    }
  }

  /** A customer's ring is the one that was asked for, or else their most suspicious. */
  private Int2ObjectMap<RingProfile> readRings(Configuration conf, Profiles profiles, int wanted)
      throws IOException {
    Int2ObjectMap<RingProfile> rings = new Int2ObjectOpenHashMap<>();
    profiles
        .files()
        .readAll(
            conf,
            Profiles.RINGS,
            new RingProfile(),
            ring -> {
              if (wanted == 0 || ring.getRing() == wanted) {
                RingProfile copy = RingProfile.newBuilder(ring).build();
                ring.getMembers().forEach(id -> rings.putIfAbsent(numberOf(id), copy));
              }
            });
    if (wanted != 0) {
      rings.keySet().forEach((int customer) -> chosen.set(customer));
    }
    return rings;
  }

  private Int2ObjectMap<MemberProfile> readMembers(
      Configuration conf, Profiles profiles, long community) throws IOException {
    Int2ObjectMap<MemberProfile> rows = new Int2ObjectOpenHashMap<>();
    profiles.readMembers(
        conf,
        member -> {
          int customer = numberOf(member.getCustomer());
          if (community == 0 ? chosen.get(customer) : member.getCommunity() == community) {
            chosen.set(customer);
            rows.merge(
                customer,
                MemberProfile.newBuilder(member).build(),
                (a, b) -> a.getCommunity() < b.getCommunity() ? a : b);
          }
        });
    return rows;
  }

  /** The profiles also have the cases that were confirmed in the explorer. */
  private void addFlags(Configuration conf, Network network, @Nullable Profiles profiles)
      throws IOException {
    BitSet flags = new BitSet();
    for (int part = 0; part < network.parts().count(); part++) {
      int first = network.parts().start(part);
      network.readFlags(conf, part).stream().forEach(place -> flags.set(first + place));
    }
    if (profiles != null) {
      profiles
          .files()
          .readAll(
              conf,
              Profiles.CASES,
              new KnownCase(),
              known -> flags.set(numberOf(known.getCustomer())));
    }
    columns.add(new Column("flagged", "boolean", flags::get));
  }

  private void addValues(Configuration conf, Network network) throws IOException {
    Int2ObjectMap<Totals> totals = new Int2ObjectOpenHashMap<>();
    List<Int2ObjectMap<SortedSet<String>>> values =
        Stream.<Int2ObjectMap<SortedSet<String>>>generate(Int2ObjectOpenHashMap::new)
            .limit(network.attributes().size())
            .toList();
    for (int part = 0; part < network.parts().count(); part++) {
      network.readAmounts(
          conf,
          part,
          amount -> {
            if (chosen.get(amount.getCustomer())) {
              totals
                  .computeIfAbsent(amount.getCustomer(), unused -> new Totals(network.measures()))
                  .add(amount.getMeasure(), Tally.parse(amount.getTally().toString()));
            }
          });
      network.readAttributes(
          conf,
          part,
          value -> {
            if (chosen.get(value.getCustomer())) {
              values
                  .get(value.getAttribute())
                  .computeIfAbsent(value.getCustomer(), unused -> new TreeSet<>())
                  .add(value.getValue().toString());
            }
          });
    }
    for (int i = 0; i < network.measures().size(); i++) {
      int measure = i;
      add(
          "measure_" + network.measures().get(i).name(),
          "double",
          totals,
          own -> Strings.emptyToNull(own.cells().get(measure)));
    }
    for (int i = 0; i < values.size(); i++) {
      add(
          "attribute_" + network.attributes().get(i).name(),
          "string",
          values.get(i),
          own -> String.join("|", own));
    }
  }

  /** Valid until the next call. */
  Bytes id(int customer) {
    return ids.get(customer, view);
  }

  String link(int number) {
    return links.get(number);
  }

  String links(BitSet numbers, String separator) {
    return numbers.cardinality() == 1
        ? link(numbers.nextSetBit(0))
        : numbers.stream().mapToObj(this::link).collect(joining(separator));
  }
}
