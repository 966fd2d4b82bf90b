package kith.link.type;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import java.util.List;
import kith.core.config.Section;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.Matching;

/**
 * Customers whose records are probably of one person. Each such person becomes a key, which is
 * worth the learnt probability.
 */
record MatchLink(String name, double probability, Matching matching) implements Link {
  static Link read(LinkSection link) {
    link.allow(Iterables.concat(List.of("table", "customer", "where"), Matching.SETTINGS));
    Section settings = link.settings();
    LinkSection.Context context = link.context();
    return new MatchLink(
        link.name(),
        link.probability(),
        Matching.read(
            link.name(),
            settings,
            context,
            context.tableOf(settings),
            context.customerColumn(settings),
            null));
  }

  @Override
  public void describeCopy(ObjectNode settings) {
    settings.put("weight", "weight").put("floor", Double.MIN_NORMAL);
  }
}
