package kith.core.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class EdgeWeightsTest {
  @Test
  void theBestKeyOfEachLinkCountsAndLinksAreIndependent() {
    EdgeWeights weights = new EdgeWeights(3);
    weights.addKey(new int[] {0, 2}, 0, 2, 0, 0.5);
    weights.addKey(2, 0, 0.4);
    weights.addKey(2, 1, 0.2);
    assertThat(weights.get(0)).isEqualTo(0.5);
    assertThat(weights.get(1)).isZero();
    assertThat(weights.get(2)).isCloseTo(1 - 0.5 * 0.8, within(1e-15));
    assertThat(weights.usedCount()).isEqualTo(2);
  }

  @Test
  void aClearedSlotStartsAgainAndKeepsATinyWeight() {
    EdgeWeights weights = new EdgeWeights(1);
    weights.addKey(0, 0, 0.5);
    weights.clear();
    weights.addKey(0, 0, 1e-30);
    assertThat(weights.get(0)).isEqualTo(1e-30);
  }
}
