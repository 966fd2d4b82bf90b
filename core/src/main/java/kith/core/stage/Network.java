package kith.core.stage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.ExecutionError;
import com.google.common.util.concurrent.UncheckedExecutionException;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import kith.core.Masking;
import kith.core.avro.Amount;
import kith.core.avro.AttributeValue;
import kith.core.avro.BigKey;
import kith.core.avro.Flagged;
import kith.core.avro.Group;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.measure.Measure;
import kith.core.network.Groups;
import kith.core.network.NetworkReader;
import kith.core.network.Parts;
import kith.core.storage.AvroFiles;
import kith.core.storage.StageFiles;
import org.apache.hadoop.conf.Configuration;

/**
 * A stored compact network: where its files are, and how to read them.
 *
 * @param links the links' names, in the order of their numbers
 * @param flagged how many customers are known cases; -1 if the config names no flag
 * @param masksIds whether the ids are person codes that have no labels, as in format 1
 * @param confirmed the known cases that the tables did not name
 */
public record Network(
    StageFiles files,
    ImmutableList<String> links,
    ImmutableList<Trait> attributes,
    ImmutableList<Measure> measures,
    long flagged,
    Parts parts,
    boolean masksIds,
    ImmutableSortedSet<Integer> confirmed)
    implements Serializable {
  public static final String ATTRIBUTES = "attributes";
  public static final String AMOUNTS = "amounts";
  public static final String FLAGS = "flags";
  public static final String CUSTOMERS = "customers";
  public static final String GROUP_MEMBERS = "group-members";
  public static final String EDGES = "edges";
  public static final String BIG_KEYS = "big-keys";
  public static final String GROUPS = "groups";
  public static final String DROPPED_KEYS = "dropped-keys";
  public static final String RECORDS = "records";
  public static final String LEFT_OUT_RECORDS = "left-out-records";
  public static final String MATCHES = "matches";

  private static final Cache<StageFiles, Groups> LAST_GROUPS =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(1).softValues().build();

  /** An attribute, and whether a customer may have many of its values. */
  public record Trait(String name, boolean isSet) implements Serializable {}

  public void readAttributes(
      Configuration conf, int part, AvroFiles.Visitor<AttributeValue> visitor) throws IOException {
    if (!attributes.isEmpty()) {
      files.read(conf, ATTRIBUTES, part, new AttributeValue(), visitor);
    }
  }

  public void readAmounts(Configuration conf, int part, AvroFiles.Visitor<Amount> visitor)
      throws IOException {
    if (!measures.isEmpty()) {
      files.read(conf, AMOUNTS, part, new Amount(), visitor);
    }
  }

  /** The known cases, by their place in the part. */
  public BitSet readFlags(Configuration conf, int part) throws IOException {
    BitSet flags = new BitSet();
    confirmed
        .subSet(parts.start(part), parts.start(part + 1))
        .forEach(customer -> flags.set(customer - parts.start(part)));
    if (flagged > confirmed.size()) {
      files.read(
          conf,
          FLAGS,
          part,
          new Flagged(),
          flag -> flags.set(flag.getCustomer() - parts.start(part)));
    }
    return flags;
  }

  /** The tasks of one JVM share them, since a network may have nearly as many as customers. */
  public Groups readGroups(Configuration conf) throws IOException {
    try {
      return LAST_GROUPS.get(files, () -> loadGroups(conf));
    } catch (ExecutionException | UncheckedExecutionException | ExecutionError e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IOException(cause);
    }
  }

  private Groups loadGroups(Configuration conf) throws IOException {
    IntArrayList keyLinks = new IntArrayList();
    DoubleArrayList keyProbabilities = new DoubleArrayList();
    files.read(
        conf,
        BIG_KEYS,
        0,
        new BigKey(),
        key -> {
          keyLinks.add(key.getLink());
          keyProbabilities.add(key.getProbability());
        });
    IntLists.Builder keys = new IntLists.Builder();
    IntArrayList sizes = new IntArrayList();
    files.read(
        conf,
        GROUPS,
        0,
        new Group(),
        group -> {
          group.getKeys().forEach(keys::add);
          keys.endList();
          sizes.add(group.getSize());
        });
    return new Groups(
        keyLinks.toIntArray(), keyProbabilities.toDoubleArray(), keys.build(), sizes.toIntArray());
  }

  /** The big keys as people may see them, by key number. */
  public List<String> readKeyLabels(Configuration conf) throws IOException {
    List<String> labels = new ArrayList<>();
    files.read(
        conf,
        BIG_KEYS,
        0,
        new BigKey(),
        key -> labels.add(Masking.storedLabel(key.getLabel().toString())));
    return labels;
  }

  /** The group of each customer of a part, or {@link Groups#NONE}. */
  public int[] readGroupMembers(Configuration conf, int part) throws IOException {
    int[] groupOf = new int[parts.size(part)];
    Arrays.fill(groupOf, Groups.NONE);
    files.scan(
        conf,
        AvroFiles.partName(GROUP_MEMBERS, part),
        Cursors.OfMembers::new,
        member -> groupOf[member.customer - parts.start(part)] = member.of);
    return groupOf;
  }

  public void readEdges(Configuration conf, int part, AvroFiles.Visitor<StoredEdge> visitor)
      throws IOException {
    files.scan(conf, AvroFiles.partName(EDGES, part), StoredEdge::new, visitor);
  }

  /** Takes a customer's number, id and label, which is empty where people may see the id. */
  public interface CustomerVisitor {
    void visit(int customer, Bytes id, Bytes label) throws IOException;
  }

  /** The texts are reused. */
  public void readCustomers(Configuration conf, int part, CustomerVisitor visitor)
      throws IOException {
    int[] next = {parts.start(part)};
    files.scan(
        conf,
        AvroFiles.partName(CUSTOMERS, part),
        Cursors.OfCustomers::new,
        customer -> visitor.visit(next[0]++, customer.id, labelOf(customer)));
  }

  /** Whether it knows its records' ids. A network of format 1 does not. */
  public boolean knowsRecords() {
    return !files.parts(LEFT_OUT_RECORDS).isEmpty();
  }

  /** Whether a customer can have several records. If not, its id is that of its one record. */
  public boolean hasPersons() {
    return !files.parts(RECORDS).isEmpty();
  }

  /** The records of a part's customers, by customer. Only a network that has persons has any. */
  public void readRecords(
      Configuration conf, int part, AvroFiles.Visitor<Cursors.OfRecords> visitor)
      throws IOException {
    if (hasPersons()) {
      files.scan(conf, AvroFiles.partName(RECORDS, part), Cursors.OfRecords::new, visitor);
    }
  }

  public void readLeftOutRecords(Configuration conf, AvroFiles.Visitor<Cursors.OfRecords> visitor)
      throws IOException {
    for (String file : files.parts(LEFT_OUT_RECORDS)) {
      files.scan(conf, file, Cursors.OfRecords::new, visitor);
    }
  }

  public NetworkReader reader(Configuration conf) {
    return new StoredNetworkReader(conf, this);
  }

  /** One of a part's files, for a task to run near them. */
  public String customersFile(int part) {
    return files.folder() + "/" + AvroFiles.partName(CUSTOMERS, part);
  }

  public Network withMaskedIds() {
    return new Network(files, links, attributes, measures, flagged, parts, true, confirmed);
  }

  /** With these customers among the known cases. */
  public Network withCases(Configuration conf, Set<Integer> cases) throws IOException {
    SortedSet<Integer> more = new TreeSet<>(cases);
    for (int part : cases.stream().mapToInt(parts::of).distinct().toArray()) {
      readFlags(conf, part).stream().forEach(place -> more.remove(parts.start(part) + place));
    }
    return more.isEmpty()
        ? this
        : new Network(
            files,
            links,
            attributes,
            measures,
            Math.max(0, flagged) + more.size(),
            parts,
            masksIds,
            ImmutableSortedSet.copyOf(Sets.union(confirmed, more)));
  }

  /** What people see in place of a stored customer's id; empty if they may see that. */
  public Bytes labelOf(Cursors.OfCustomers customer) {
    return masksIds ? Bytes.of(Masking.mask(customer.id.toString())) : customer.label;
  }

  /** The size of all the network's files. */
  public long bytes() {
    return files.bytes();
  }
}
