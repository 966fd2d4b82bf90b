package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.BitSet;
import java.util.stream.IntStream;
import kith.core.network.Communities;
import kith.core.network.IntLists;
import kith.core.network.Network;
import org.apache.hadoop.conf.Configuration;

/**
 * Communities that may overlap, numbered from 0, over customers numbered from 0.
 *
 * @param ofCustomer each customer's communities, in rising order
 * @param members each community's customers, in rising order
 */
public record Cover(IntLists ofCustomer, IntLists members) {
  /** From (customer, community) pairs, which may repeat. */
  public static Cover of(int customers, IntList who, IntList where) {
    IntLists listed = IntLists.of(customers, who, where);
    IntLists.Builder distinct = new IntLists.Builder();
    IntArrayList own = new IntArrayList();
    for (int customer = 0; customer < customers; customer++) {
      listed.sortedDistinct(customer, own);
      distinct.addList(own);
    }
    IntLists ofCustomer = distinct.build();
    return new Cover(ofCustomer, ofCustomer.transpose(where.intStream().max().orElse(-1) + 1));
  }

  public static Cover read(Configuration conf, Network network, Communities communities)
      throws IOException {
    IntArrayList who = new IntArrayList();
    IntArrayList where = new IntArrayList();
    for (int part = 0; part < network.parts().count(); part++) {
      IntLists own = communities.read(conf, network.parts(), part);
      for (int place = 0; place < own.count(); place++) {
        for (int i = own.start(place); i < own.end(place); i++) {
          who.add(network.parts().start(part) + place);
          where.add(own.at(i) - 1);
        }
      }
    }
    return of(network.parts().customers(), who, where);
  }

  /** The same communities among some of the customers, who are numbered anew in their order. */
  Cover among(BitSet chosen) {
    IntLists kept = ofCustomer.select(IntArrayList.toList(chosen.stream()));
    return new Cover(kept, kept.transpose(count()));
  }

  public int customers() {
    return ofCustomer.count();
  }

  public int count() {
    return members.count();
  }

  /** The share of the customers who are in any community. */
  public double coverage() {
    return (double)
            IntStream.range(0, customers())
                .filter(customer -> ofCustomer.size(customer) > 0)
                .count()
        / customers();
  }

  boolean overlaps() {
    return IntStream.range(0, customers()).anyMatch(customer -> ofCustomer.size(customer) > 1);
  }
}
