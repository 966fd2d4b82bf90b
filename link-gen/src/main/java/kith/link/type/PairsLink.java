package kith.link.type;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import kith.core.config.Section;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.PairColumns;
import kith.link.model.RowFilter;
import kith.table.config.Table;

/** Customers who stand in one row. */
public record PairsLink(String name, double probability, PairColumns pairs) implements Link {
  static Link read(LinkSection link) {
    link.allow(List.of("table", "where", "source", "target", "weight", "max_weight"));
    Section settings = link.settings();
    Table table = link.context().tableOf(settings);
    return new PairsLink(
        link.name(),
        link.probability(),
        new PairColumns(
            table,
            RowFilter.read(settings, table),
            settings.text("source"),
            settings.text("target"),
            settings.optionalText("weight"),
            (long) settings.number("max_weight", 1, 1, Long.MAX_VALUE)));
  }

  @Override
  public void describeCopy(ObjectNode settings) {
    settings
        .put("type", "pairs")
        .put("source", "source")
        .put("target", "target")
        .put("weight", "weight");
  }
}
