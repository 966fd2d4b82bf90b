package kith.core.stage;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.util.Arrays;
import kith.core.Seeds;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.network.Groups;
import kith.core.network.NetworkReader;
import kith.core.network.Parts;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;

/** Reads a network's Avro files for the algorithms. */
record StoredNetworkReader(Configuration conf, Network network) implements NetworkReader {
  @Override
  public Parts parts() {
    return network.parts();
  }

  @Override
  public Groups groups() throws IOException {
    return network.readGroups(conf);
  }

  @Override
  public int[] groupMembers(int part) throws IOException {
    return network.readGroupMembers(conf, part);
  }

  @Override
  public long[] identities(int part) throws IOException {
    long[] hashes = new long[parts().size(part)];
    int first = parts().start(part);
    network.readCustomers(
        conf, part, (customer, id, label) -> hashes[customer - first] = id.hash());
    return hashes;
  }

  @Override
  public long[][] values(int part) throws IOException {
    IntArrayList owners = new IntArrayList();
    LongArrayList hashes = new LongArrayList();
    Bytes text = new Bytes();
    network.readAttributes(
        conf,
        part,
        value -> {
          owners.add(value.getCustomer() - parts().start(part));
          hashes.add(Seeds.mix(value.getAttribute(), text.view((Utf8) value.getValue()).hash()));
        });
    IntLists held = IntLists.positions(parts().size(part), owners);
    long[][] sets = new long[held.count()][];
    for (int owner = 0; owner < sets.length; owner++) {
      sets[owner] = held.size(owner) == 0 ? LongArrays.EMPTY_ARRAY : new long[held.size(owner)];
      for (int i = 0; i < sets[owner].length; i++) {
        sets[owner][i] = hashes.getLong(held.at(held.start(owner) + i));
      }
      Arrays.sort(sets[owner]);
    }
    return sets;
  }

  @Override
  public void edges(int part, EdgeVisitor visitor) throws IOException {
    network.readEdges(
        conf,
        part,
        edge -> visitor.visit(edge.customer, edge.other, edge.probability, edge.groupProbability));
  }
}
