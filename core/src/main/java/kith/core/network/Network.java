package kith.core.network;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import kith.core.avro.AttributeValue;
import kith.core.avro.BigKey;
import kith.core.avro.Customer;
import kith.core.avro.Edge;
import kith.core.avro.Flagged;
import kith.core.avro.Group;
import kith.core.avro.GroupMember;
import kith.core.job.Bytes;
import kith.core.job.TextIndex;
import kith.core.storage.AvroFiles;
import kith.core.storage.Locations;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A stored compact network: where its files are, and how to read them.
 *
 * @param links the links' names, in the order of their numbers
 * @param flagged how many customers are known cases; -1 if the config names no flag
 */
public record Network(
    String folder,
    ImmutableList<String> links,
    ImmutableList<Trait> attributes,
    long flagged,
    Parts parts)
    implements Serializable {
  public static final String ATTRIBUTES = "attributes";
  public static final String FLAGS = "flags";
  public static final String CUSTOMERS = "customers";
  public static final String GROUP_MEMBERS = "group-members";
  public static final String EDGES = "edges";
  public static final String BIG_KEYS = "big-keys";
  public static final String GROUPS = "groups";

  /** An attribute, and whether a customer may have many of its values. */
  public record Trait(String name, boolean isSet) implements Serializable {}

  public void readAttributes(
      Configuration conf, int part, AvroFiles.Visitor<AttributeValue> visitor) throws IOException {
    if (!attributes.isEmpty()) {
      AvroFiles.read(conf, file(ATTRIBUTES, part), new AttributeValue(), visitor);
    }
  }

  /** The known cases, by their place in the part. */
  public BitSet readFlags(Configuration conf, int part) throws IOException {
    BitSet flags = new BitSet();
    if (flagged > 0) {
      AvroFiles.read(
          conf,
          file(FLAGS, part),
          new Flagged(),
          flag -> flags.set(flag.getCustomer() - parts.start(part)));
    }
    return flags;
  }

  public Groups readGroups(Configuration conf) throws IOException {
    IntArrayList keyLinks = new IntArrayList();
    DoubleArrayList keyProbabilities = new DoubleArrayList();
    AvroFiles.read(
        conf,
        file(BIG_KEYS, 0),
        new BigKey(),
        key -> {
          keyLinks.add(key.getLink());
          keyProbabilities.add(key.getProbability());
        });
    IntLists.Builder keys = new IntLists.Builder();
    IntArrayList sizes = new IntArrayList();
    AvroFiles.read(
        conf,
        file(GROUPS, 0),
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
    AvroFiles.read(
        conf, file(BIG_KEYS, 0), new BigKey(), key -> labels.add(key.getLabel().toString()));
    return labels;
  }

  /** The group of each customer of a part, or {@link Groups#NONE}. */
  public int[] readGroupMembers(Configuration conf, int part) throws IOException {
    int[] groupOf = new int[parts.size(part)];
    Arrays.fill(groupOf, Groups.NONE);
    AvroFiles.read(
        conf,
        file(GROUP_MEMBERS, part),
        new GroupMember(),
        member -> groupOf[member.getCustomer() - parts.start(part)] = member.getGroup());
    return groupOf;
  }

  public void readEdges(Configuration conf, int part, AvroFiles.Visitor<Edge> visitor)
      throws IOException {
    AvroFiles.read(conf, file(EDGES, part), new Edge(), visitor);
  }

  /** Takes a customer's number and id. The id is reused. */
  public interface CustomerVisitor {
    void visit(int customer, Utf8 id) throws IOException;
  }

  public void readCustomers(Configuration conf, int part, CustomerVisitor visitor)
      throws IOException {
    int[] next = {parts.start(part)};
    AvroFiles.read(
        conf,
        file(CUSTOMERS, part),
        new Customer(),
        customer -> visitor.visit(next[0]++, (Utf8) customer.getId()));
  }

  /** Every customer's id, at its number. */
  public TextIndex readIds(Configuration conf) throws IOException {
    TextIndex ids = new TextIndex();
    Bytes text = new Bytes();
    for (int part = 0; part < parts.count(); part++) {
      readCustomers(conf, part, (customer, id) -> ids.add(text.view(id)));
    }
    return ids;
  }

  /** The size of all the network's files. */
  public long bytes(Configuration conf) throws IOException {
    return Locations.list(conf, new Path(folder), "").stream().mapToLong(FileStatus::getLen).sum();
  }

  private Path file(String dataSet, int part) {
    return new Path(folder, AvroFiles.partName(dataSet, part));
  }
}
