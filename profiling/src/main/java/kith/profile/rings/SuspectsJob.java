package kith.profile.rings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.network.Parts;
import kith.core.stage.Network;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.graph.ConnectedSets;
import kith.mapreduce.graph.Vertex;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.mapreduce.task.Task;
import kith.profile.leads.Clue;
import kith.profile.leads.LeadsJob;
import kith.profile.leads.Suspects;
import kith.profile.rings.keys.BigKeys;
import kith.profile.rings.keys.PartAmounts;
import kith.profile.rings.keys.StoredKey;
import kith.profile.rings.model.Combinations;
import kith.profile.rings.model.Households;
import kith.profile.rings.model.KeyClass;
import kith.profile.rings.model.Rarity;
import kith.profile.rings.model.Risks;
import kith.profile.rings.model.SharedKey;
import kith.profile.rings.model.Tie;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link Suspect} of each holder of a tie. It is the first round of bringing them together.
 */
record SuspectsJob(Suspects suspects, ConnectedSets sets) implements Reduction {
  private enum Tag {
    TIE,
    HOLDER
  }

  /** A tie, at its first holder. */
  private static final class FirstHolder extends WireRecord {
    int customer;
    @Nullable Tie tie;

    FirstHolder(Buckets buckets) {
      super(buckets.records(Tag.TIE));
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      tie = Suspect.read(in);
    }
  }

  /** Any other holder of a tie learns who the first is. */
  private static final class OtherHolder extends WireRecord {
    int customer;
    int first;

    OtherHolder(Buckets buckets) {
      super(buckets.records(Tag.HOLDER));
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      first = in.getInt();
    }
  }

  private static void send(Shuffle out, Parts parts, Tie tie) throws IOException {
    Suspect.write(out.by(parts, tie.holders()[0], Tag.TIE), tie);
    for (int i = 1; i < tie.holders().length; i++) {
      out.by(parts, tie.holders()[i], Tag.HOLDER).putInt(tie.holders()[0]);
    }
  }

  /**
   * Sends the keys that are worth following as ties, and makes leads of the holders of risky ones.
   */
  record FromKeys(
      Spool keys,
      int number,
      Network network,
      Households households,
      Rarity rarity,
      Risks risks,
      Layout layout)
      implements Source {
    @Override
    public long bytes() {
      return keys.bytes();
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      try (Shuffle leads = task.spool(LeadsJob.INPUT + "-" + number, layout)) {
        StoredKey.readAll(
            task.conf(),
            keys,
            key -> {
              int[] roots = households.of(key);
              KeyClass kind = households.classOf(key, roots);
              Rarity.Odds odds = rarity.of(kind);
              if (odds != null) {
                send(out, network.parts(), Tie.of(key, nameOf(key), roots, odds));
              }
              if (!rarity.isOfPlaces(key.link())
                  && (key.knownCases() > 0 || risks.of(kind, false) > 0)) {
                sendLeads(leads, key, kind, Ints.max(roots) == 0 && key.cleared() != null);
              }
            });
      }
    }

    private String nameOf(SharedKey key) {
      return (network.links().get(key.link()) + " " + key.label()).strip();
    }

    private void sendLeads(Shuffle leads, SharedKey key, KeyClass kind, boolean allCleared)
        throws IOException {
      for (int place = 0; place < key.holders().length; place++) {
        int known = key.caseBeside(place);
        double risk = known < 0 && allCleared ? 0 : risks.of(kind, known >= 0);
        if (risk > 0) {
          String via = nameOf(key) + " (" + key.holders().length + " holders)";
          Clue.send(
              leads,
              network.parts(),
              key.holders()[place],
              new Clue(
                  risk, 0, known < 0 ? "" : key.caseNames().get(known), known < 0 ? 0 : 1, via));
        }
      }
    }
  }

  /** Sends the combinations of big keys as ties. */
  record FromCombinations(Network network, List<Combinations.Meeting> combinations)
      implements Source {
    @Override
    public long bytes() {
      return 0;
    }

    @Override
    public void map(Task task, Shuffle out) throws IOException {
      BigKeys big = new BigKeys(task.conf(), network);
      for (Combinations.Meeting found : combinations) {
        send(
            out,
            network.parts(),
            new Tie(
                found.keys().stream().mapToInt(big::link).toArray(),
                found.keys().stream().map(big::name).collect(joining(" + ")),
                found.holders(),
                found.households(),
                new Rarity.Odds(1, 1, 1, 1),
                found.bits(),
                true));
      }
    }
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    Network network = suspects.network();
    Suspects.Part part = suspects.new Part(task.conf(), task.index());
    PartAmounts amounts = new PartAmounts(task.conf(), network, task.index());
    int[] groupOf = network.readGroupMembers(task.conf(), task.index());
    try (ConnectedSets.Sorter sorter = sets.new Sorter(task)) {
      while (buckets.next()) {
        ListMultimap<Integer, Tie> ties = ArrayListMultimap.create();
        Int2ObjectOpenHashMap<IntArrayList> neighbours = new Int2ObjectOpenHashMap<>();
        for (FirstHolder first = new FirstHolder(buckets); first.next(); ) {
          Tie tie = requireNonNull(first.tie);
          ties.put(first.customer, tie);
          IntArrayList own =
              neighbours.computeIfAbsent(first.customer, unused -> new IntArrayList());
          own.addElements(own.size(), tie.holders(), 1, tie.holders().length - 1);
        }
        for (OtherHolder other = new OtherHolder(buckets); other.next(); ) {
          neighbours.computeIfAbsent(other.customer, unused -> new IntArrayList()).add(other.first);
        }
        List<Vertex> vertices = new ArrayList<>();
        for (int customer : neighbours.keySet()) {
          int place = customer - part.first;
          Suspect suspect =
              new Suspect(
                  customer,
                  part.ids.string(place),
                  part.label(place),
                  part.known.get(place),
                  groupOf[place],
                  amounts.of(place),
                  ties.get(customer));
          vertices.add(
              suspect.toVertex(neighbours.get(customer).toIntArray(), network.measures().size()));
        }
        sorter.take(vertices);
      }
    }
  }
}
