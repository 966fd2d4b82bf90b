package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import kith.core.collect.IntLists;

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

  public int customers() {
    return ofCustomer.count();
  }

  public int count() {
    return members.count();
  }

  /** How many of a community's members each community of another cover has. */
  public Int2IntMap cellsOf(int community, Cover other) {
    Int2IntOpenHashMap shared = new Int2IntOpenHashMap(0);
    for (int i = members.start(community); i < members.end(community); i++) {
      for (int theirs : other.ofCustomer.copy(members.at(i))) {
        shared.addTo(theirs, 1);
      }
    }
    return shared;
  }
}
