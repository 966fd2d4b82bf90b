package kith.profile.index;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.Masking;
import kith.core.avro.DroppedKey;
import kith.core.avro.MatchedPerson;
import kith.core.avro.MatchedRecord;
import kith.core.collect.Bytes;
import kith.core.network.Groups;
import kith.core.stage.Cursors;
import kith.core.stage.Network;
import kith.core.stage.StoredEdge;
import kith.core.storage.AvroFiles;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.PartSource;
import kith.mapreduce.task.Task;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;

/** Sends the index's entries for one part of the network. */
record NetworkSource(Network network, int part) implements PartSource {
  /** The groups of so many customers make one entry. */
  static final int GROUPS_IN_ENTRY = 256;

  /** Past this, a dropped key's holders are not listed. */
  static final int MOST_DROPPED_HOLDERS = 10_000;

  @Override
  public void map(Task task, Shuffle shuffle) throws IOException {
    Configuration conf = task.conf();
    Values.Sender out = new Values.Sender(shuffle);
    int first = network.parts().start(part);
    Bytes text = new Bytes();
    scan(conf, DataSet.CUSTOMERS, out)
        .runCursor(
            Cursors.OfCustomers::new,
            (customer, place, block) -> {
              out.number(Kind.NAME, Values.hashOf(customer.id), first + (int) place);
              // Any other label is a record's id.
              Bytes label = network.labelOf(customer);
              if (Masking.isMasked(label)) {
                out.number(Kind.NAME, Values.hashOf(label), first + (int) place);
              }
              return first + (int) place;
            });
    if (network.hasPersons()) {
      scan(conf, DataSet.RECORDS, out)
          .runCursor(
              Cursors.OfRecords::new,
              (record, place, block) -> {
                out.number(Kind.NAME, Values.hashOf(record.id), first + record.position);
                return first + record.position;
              });
    }
    scan(conf, DataSet.EDGES, out)
        .runCursor(
            StoredEdge::new,
            (edge, place, block) -> {
              out.backEdge(edge);
              return edge.customer;
            });
    sendGroups(network.readGroupMembers(conf, part), first, out);
    for (int place : network.readFlags(conf, part).stream().toArray()) {
      out.number(Kind.FLAG, first + place, 1);
    }
    network.readAmounts(
        conf,
        part,
        amount ->
            out.text(
                Kind.AMOUNT,
                amount.getCustomer(),
                amount.getMeasure(),
                text.view((Utf8) amount.getTally())));
    network.readAttributes(
        conf,
        part,
        value ->
            out.text(
                Kind.ATTRIBUTE,
                value.getCustomer(),
                value.getAttribute(),
                text.view((Utf8) value.getValue())));
    for (String file : share(Network.DROPPED_KEYS)) {
      network
          .files()
          .only(file)
          .readAll(
              conf,
              Network.DROPPED_KEYS,
              new DroppedKey(),
              key -> {
                out.dropped(key);
                if (key.getHolders() <= MOST_DROPPED_HOLDERS) {
                  out.number(Kind.DROPPED_HOLDER, keyOfDropped(key.getKey()), key.getCustomer());
                }
              });
    }
    for (String file : share(Network.LEFT_OUT_RECORDS)) {
      new BlockScan(conf, network.files(), file, DataSet.LEFT_OUT, out)
          .runCursor(
              Cursors.OfRecords::new,
              (record, place, block) -> {
                out.number(Kind.LEFT_OUT, Values.hashOf(record.id), block);
                return block;
              });
    }
    for (String file : share(Network.MATCHES)) {
      new BlockScan(conf, network.files(), file, DataSet.MATCHES, out)
          .run(
              new MatchedPerson(),
              (person, place, block) -> {
                for (MatchedRecord record : person.getRecords()) {
                  for (CharSequence id : record.getIds()) {
                    out.number(Kind.MATCH, Values.hashOf(text.view((Utf8) id)), block);
                  }
                }
                return block;
              });
    }
  }

  static int keyOfDropped(long key) {
    return (int) HashCommon.murmurHash3(key);
  }

  private BlockScan scan(Configuration conf, DataSet set, Values.Sender out) {
    return new BlockScan(conf, network.files(), AvroFiles.partName(set.files, part), set, out);
  }

  /** This part's share of files that are not cut by customer. */
  private List<String> share(String dataSet) {
    List<String> all = network.files().parts(dataSet);
    return IntStream.range(0, all.size())
        .filter(i -> i % network.parts().count() == part)
        .mapToObj(all::get)
        .toList();
  }

  /** An entry of groups has a place in its range, and a group, for each customer who has one. */
  private void sendGroups(int[] groupOf, int first, Values.Sender out) throws IOException {
    Int2ObjectMap<IntArrayList> members = new Int2ObjectOpenHashMap<>();
    IntArrayList range = new IntArrayList();
    for (int place = 0; place < groupOf.length; place++) {
      int customer = first + place;
      if (groupOf[place] != Groups.NONE) {
        members.computeIfAbsent(groupOf[place], group -> new IntArrayList()).add(customer);
        range.add(customer % GROUPS_IN_ENTRY);
        range.add(groupOf[place]);
      }
      if (!range.isEmpty()
          && ((customer + 1) % GROUPS_IN_ENTRY == 0 || place + 1 == groupOf.length)) {
        out.numbers(Kind.GROUPS, customer / GROUPS_IN_ENTRY, range.toIntArray());
        range.clear();
      }
    }
    for (Int2ObjectMap.Entry<IntArrayList> group : Int2ObjectMaps.fastIterable(members)) {
      out.numbers(Kind.GROUP_MEMBERS, group.getIntKey(), group.getValue().toIntArray());
    }
  }
}
