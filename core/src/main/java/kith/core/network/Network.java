package kith.core.network;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.core.avro.BigKey;
import kith.core.avro.Customer;
import kith.core.avro.Edge;
import kith.core.avro.Group;
import kith.core.avro.GroupMember;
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
 */
public record Network(String folder, ImmutableList<String> links, Parts parts)
    implements Serializable {
  public static final String CUSTOMERS = "customers";
  public static final String GROUP_MEMBERS = "group-members";
  public static final String EDGES = "edges";
  public static final String BIG_KEYS = "big-keys";
  public static final String GROUPS = "groups";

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

  /** The size of all the network's files. */
  public long bytes(Configuration conf) throws IOException {
    return Locations.list(conf, new Path(folder), "").stream().mapToLong(FileStatus::getLen).sum();
  }

  private Path file(String dataSet, int part) {
    return new Path(folder, AvroFiles.partName(dataSet, part));
  }
}
