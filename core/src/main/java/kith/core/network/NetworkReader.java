package kith.core.network;

import java.io.IOException;

/** Reads a compact network part by part, for code that need not know where it is stored. */
public interface NetworkReader {
  Parts parts();

  Groups groups() throws IOException;

  /** The group of each customer of a part, or {@link Groups#NONE}. */
  int[] groupMembers(int part) throws IOException;

  /** The hash of each id in a part. Unlike a customer's number, it is the same in every run. */
  long[] identities(int part) throws IOException;

  /** The attribute values of each customer of a part, as {@link ValueSets}. */
  long[][] values(int part) throws IOException;

  /** Visits the ordinary edges that are stored in a part. Each is stored at one of its ends. */
  void edges(int part, EdgeVisitor visitor) throws IOException;

  /** Takes an edge's ends, its whole weight, and the weight that big keys alone give it. */
  interface EdgeVisitor {
    void visit(int customer, int other, double probability, double groupProbability);
  }
}
