package kith.profile.index;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Multimap;
import com.google.common.collect.TreeMultimap;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import kith.core.avro.DroppedKey;
import kith.core.avro.Edge;
import kith.core.avro.MatchedPerson;
import kith.core.avro.RecordId;
import kith.core.measure.Tally;
import kith.core.measure.Totals;
import kith.core.network.Groups;
import kith.core.stage.Cursors;
import kith.core.stage.Network;
import kith.core.stage.StoredEdge;
import kith.core.storage.AvroFiles;
import kith.core.storage.RandomReader;
import kith.core.storage.StageFiles;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A stored network, looked into one customer at a time. */
public final class NetworkIndex {
  /** A search for a path comes back to the same blocks again and again. */
  private static final int EDGES_KEPT = 3_000_000;

  private final Configuration conf;
  private final Network network;
  private final Lookup lookup;
  private final Cache<Values.Pointer, EdgeBlock> edgeBlocks =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(EDGES_KEPT)
          .<Values.Pointer, EdgeBlock>weigher((pointer, block) -> block.customers.length)
          .build();
  private @Nullable Groups groups;
  private @Nullable List<String> keyLabels;

  /** The id that the CSV files have, and the name that people may see. */
  public record Name(String id, String label) {}

  /** Takes the far end of an ordinary edge, its whole weight, and what big keys alone give it. */
  public interface EdgeVisitor {
    void visit(int other, double probability, double groupProbability) throws IOException;
  }

  /** A block's edges without their reasons. They are by rising customer. */
  private static final class EdgeBlock {
    final int[] customers;
    final int[] others;
    final double[] weights;

    EdgeBlock(int edges) {
      customers = new int[edges];
      others = new int[edges];
      weights = new double[2 * edges];
    }

    int firstOf(int customer) {
      int first = Arrays.binarySearch(customers, customer);
      while (first > 0 && customers[first - 1] == customer) {
        first--;
      }
      return first < 0 ? customers.length : first;
    }
  }

  /** {@code files} are those of the stage that has the index. */
  public NetworkIndex(Configuration conf, RandomReader reader, Network network, StageFiles files) {
    this.conf = conf;
    this.network = network;
    lookup = new Lookup(reader, files);
  }

  public Network network() {
    return network;
  }

  /** The table of big keys, which is read whole when first needed. */
  public Groups groups() throws IOException {
    groups = groups != null ? groups : network.readGroups(conf);
    return groups;
  }

  public String keyLabel(int key) throws IOException {
    keyLabels = keyLabels != null ? keyLabels : network.readKeyLabels(conf);
    return keyLabels.get(key);
  }

  /** The customers who may have this name, or one that differs in letter case or accents. */
  public int[] candidates(String name) throws IOException {
    return lookup.numbers(Kind.NAME, name);
  }

  public Name name(int customer) throws IOException {
    Values.Pointer pointer = lookup.blocks(DataSet.CUSTOMERS, customer).get(0);
    Cursors.OfCustomers stored = lookup.open(network.files(), pointer, Cursors.OfCustomers::new);
    for (int number = pointer.least(); number <= customer; number++) {
      checkState(stored.next());
    }
    String id = stored.id.toString();
    String label = network.labelOf(stored).toString();
    return new Name(id, label.isEmpty() ? id : label);
  }

  /** The ids of a customer's records, in order. */
  public List<String> records(int customer) throws IOException {
    if (!network.hasPersons()) {
      return List.of(name(customer).id);
    }
    int place = customer - network.parts().start(network.parts().of(customer));
    List<String> ids = new ArrayList<>();
    lookup.read(
        network.files(),
        DataSet.RECORDS,
        customer,
        new RecordId(),
        (record, unused) -> {
          if (record.getPosition() == place) {
            ids.add(record.getId().toString());
          }
        });
    return List.copyOf(ids);
  }

  public boolean isLeftOut(String id) throws IOException {
    boolean[] found = {false};
    for (int block : lookup.numbers(Kind.LEFT_OUT, id)) {
      lookup.read(
          network.files(),
          DataSet.LEFT_OUT,
          block,
          new RecordId(),
          (record, unused) -> found[0] |= record.getId().toString().equals(id));
    }
    return found[0];
  }

  /** Visits the matched persons who have one of these records, and some others. */
  public void readMatches(Collection<String> ids, AvroFiles.Visitor<MatchedPerson> visitor)
      throws IOException {
    IntSortedSet blocks = new IntAVLTreeSet();
    for (String id : ids) {
      blocks.addAll(IntArrayList.wrap(lookup.numbers(Kind.MATCH, id)));
    }
    for (int block : blocks) {
      lookup.read(
          network.files(),
          DataSet.MATCHES,
          block,
          new MatchedPerson(),
          (person, unused) -> visitor.visit(person));
    }
  }

  public int groupOf(int customer) throws IOException {
    for (Values.Numbers range =
            new Values.Numbers(
                lookup.values(Kind.GROUPS, customer / NetworkSource.GROUPS_IN_ENTRY));
        range.next(); ) {
      for (int i = 0; i < range.numbers.length; i += 2) {
        if (range.numbers[i] == customer % NetworkSource.GROUPS_IN_ENTRY) {
          return range.numbers[i + 1];
        }
      }
    }
    return Groups.NONE;
  }

  /** In rising order. */
  public int[] membersOf(int group) throws IOException {
    List<int[]> parts = new ArrayList<>();
    for (Values.Numbers part = new Values.Numbers(lookup.values(Kind.GROUP_MEMBERS, group));
        part.next(); ) {
      parts.add(part.numbers);
    }
    parts.sort(Comparator.comparingInt(members -> members[0]));
    return Ints.concat(parts.toArray(int[][]::new));
  }

  /** All of a customer's ordinary edges, in no fixed order. */
  public void forEachEdge(int customer, EdgeVisitor visitor) throws IOException {
    for (Values.Pointer pointer : lookup.blocks(DataSet.EDGES, customer)) {
      EdgeBlock block = edgesOf(pointer);
      for (int i = block.firstOf(customer);
          i < block.customers.length && block.customers[i] == customer;
          i++) {
        visitor.visit(block.others[i], block.weights[2 * i], block.weights[2 * i + 1]);
      }
    }
    for (Values.BackEdge edge = new Values.BackEdge(lookup.values(Kind.BACK_EDGE, customer));
        edge.next(); ) {
      visitor.visit(edge.other, edge.probability, edge.groupProbability);
    }
  }

  private EdgeBlock edgesOf(Values.Pointer pointer) throws IOException {
    EdgeBlock block = edgeBlocks.getIfPresent(pointer);
    if (block == null) {
      block = new EdgeBlock(pointer.block().records());
      StoredEdge edge = lookup.open(network.files(), pointer, StoredEdge::new);
      for (int i = 0; edge.next(); i++) {
        block.customers[i] = edge.customer;
        block.others[i] = edge.other;
        block.weights[2 * i] = edge.probability;
        block.weights[2 * i + 1] = edge.groupProbability;
      }
      edgeBlocks.put(pointer, block);
    }
    return block;
  }

  /** The edges that are stored at a customer and lead to a wanted one, with their reasons. */
  public List<Edge> storedEdges(int customer, java.util.function.IntPredicate wanted)
      throws IOException {
    List<Edge> edges = new ArrayList<>();
    for (Values.Pointer pointer : lookup.blocks(DataSet.EDGES, customer)) {
      for (StoredEdge edge = lookup.open(network.files(), pointer, StoredEdge::new);
          edge.next() && edge.customer <= customer; ) {
        if (edge.customer == customer && wanted.test(edge.other)) {
          edges.add(edge.toEdge());
        }
      }
    }
    return edges;
  }

  public boolean isKnownCase(int customer) throws IOException {
    return lookup.values(Kind.FLAG, customer).hasNext();
  }

  public Totals totals(int customer) throws IOException {
    Totals totals = new Totals(network.measures());
    for (Values.Text amount = new Values.Text(lookup.values(Kind.AMOUNT, customer));
        amount.next(); ) {
      totals.add(amount.owner, Tally.parse(amount.text.toString()));
    }
    return totals;
  }

  /** By the attribute's name. */
  public Multimap<String, String> attributes(int customer) throws IOException {
    Multimap<String, String> values = TreeMultimap.create();
    for (Values.Text value = new Values.Text(lookup.values(Kind.ATTRIBUTE, customer));
        value.next(); ) {
      values.put(network.attributes().get(value.owner).name(), value.text.toString());
    }
    return values;
  }

  public List<DroppedKey> droppedKeys(int customer) throws IOException {
    List<DroppedKey> keys = new ArrayList<>();
    for (Values.Dropped dropped =
            new Values.Dropped(lookup.values(Kind.DROPPED_KEY, customer), customer);
        dropped.next(); ) {
      keys.add(dropped.key);
    }
    return keys;
  }

  /** Those who may hold a dropped key; none if they are very many. */
  public int[] candidatesOfDropped(long key) throws IOException {
    return lookup.numbers(Kind.DROPPED_HOLDER, NetworkSource.keyOfDropped(key));
  }
}
