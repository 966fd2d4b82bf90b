package kith.cluster.engine;

import java.io.IOException;
import java.io.Serializable;

/** Where an earlier run left this network's customers. */
public interface EarlierRun {
  /**
   * By the customers' places in a part.
   *
   * @param communities 0 for a customer who was in none, or is new
   * @param strengths 0 where it is not known
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Part(int[] communities, double[] strengths) implements Serializable {}

  Part read(int part) throws IOException;
}
