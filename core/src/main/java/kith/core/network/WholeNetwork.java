package kith.core.network;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.collect.IntLists;

/** A compact network in the memory of one task, for questions that need all of it at once. */
public final class WholeNetwork {
  private final double minProbability;
  private final Groups groups;
  private final IntArrayList groupOf = new IntArrayList();

  private final IntArrayList ends = new IntArrayList();
  private final DoubleArrayList probabilities = new DoubleArrayList();
  private final DoubleArrayList groupProbabilities = new DoubleArrayList();
  private final IntLists endsAt;

  /** Reads the edges of at least {@code minProbability}. */
  public WholeNetwork(NetworkReader network, double minProbability) throws IOException {
    this.minProbability = minProbability;
    groups = network.groups();
    for (int part = 0; part < network.parts().count(); part++) {
      groupOf.addElements(groupOf.size(), network.groupMembers(part));
      network.edges(
          part,
          (customer, other, probability, groupProbability) -> {
            if (kept(probability) > 0) {
              ends.add(customer);
              ends.add(other);
              probabilities.add(probability);
              groupProbabilities.add(kept(groupProbability));
            }
          });
    }
    endsAt = IntLists.positions(size(), ends);
  }

  public int size() {
    return groupOf.size();
  }

  public Groups groups() {
    return groups;
  }

  public int groupOf(int customer) {
    return groupOf.getInt(customer);
  }

  /** The weight, or 0 if it is too light to keep. */
  public double kept(double probability) {
    return Probability.kept(probability, minProbability) ? probability : 0;
  }

  /** Takes the far end of an ordinary edge, its weight, and the part of that which groups give. */
  public interface EdgeVisitor {
    void visit(int other, double probability, double ofGroups);
  }

  public void forEachOrdinaryEdge(int customer, EdgeVisitor visitor) {
    for (int i = endsAt.start(customer); i < endsAt.end(customer); i++) {
      int end = endsAt.at(i);
      visitor.visit(
          ends.getInt(end ^ 1),
          probabilities.getDouble(end / 2),
          groupProbabilities.getDouble(end / 2));
    }
  }
}
