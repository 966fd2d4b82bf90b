package kith.profile.quality;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.stream.IntStream;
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

  /** The same communities among some of the customers, who are numbered anew in their order. */
  public Cover among(BitSet chosen) {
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
