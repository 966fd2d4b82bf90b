package kith.link.counts;

import java.util.List;
import java.util.Map;

/**
 * What one matching did, and the weights of its model.
 *
 * @param distinctRecords rows with the same cleaned values count once
 * @param crowdedBlocks those too large for all their pairs to be compared
 * @param persons those who have more than one record
 * @param matchedRecords the records of those persons
 * @param learnt false if the model is that of an earlier run
 */
public record MatchReport(
    long distinctRecords,
    long comparedPairs,
    long crowdedBlocks,
    int largestBlock,
    long persons,
    long matchedRecords,
    boolean learnt,
    List<String> blocking,
    List<Field> fields) {
  /**
   * One field of the model.
   *
   * @param missing the rows that have no usable value here
   * @param fillers values so common that they were taken for missing, as people may see them
   * @param weights the usual evidence of each level of agreement, in bits
   */
  public record Field(
      String name, long missing, List<String> fillers, Map<String, Double> weights) {}
}
