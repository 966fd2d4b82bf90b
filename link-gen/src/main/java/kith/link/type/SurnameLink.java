package kith.link.type;

import kith.link.model.KeyColumn;
import kith.link.model.KeyForm;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.NearbyLink;
import kith.link.model.Proximity;
import kith.table.Tables;

/** Neighbours of the same surname. */
record SurnameLink(String name, double probability, Proximity proximity, KeyColumn keys)
    implements NearbyLink {
  private static final Proximity USUAL = new Proximity(100, 1000, 0.3, 0.05);

  static Link read(LinkSection link) {
    return new SurnameLink(
        link.name(),
        link.probability(),
        link.proximity(USUAL, LinkSection.OF_KEYS),
        link.keyColumn());
  }

  @Override
  public KeyForm form(Tables tables) {
    return Placeholders::surname;
  }
}
