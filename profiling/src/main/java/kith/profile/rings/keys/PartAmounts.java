package kith.profile.rings.keys;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextList;
import kith.core.measure.Tally;
import kith.core.measure.Totals;
import kith.core.stage.Network;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;

/** The amounts of one part's customers. They stay text until a customer's are asked for. */
public final class PartAmounts {
  private final Network network;
  private final TextList tallies = new TextList();
  private final IntArrayList measures = new IntArrayList();
  private final IntLists ofPlace;

  public PartAmounts(Configuration conf, Network network, int part) throws IOException {
    this.network = network;
    IntArrayList places = new IntArrayList();
    Bytes text = new Bytes();
    network.readAmounts(
        conf,
        part,
        amount -> {
          places.add(amount.getCustomer() - network.parts().start(part));
          measures.add(amount.getMeasure());
          tallies.add(text.view((Utf8) amount.getTally()));
        });
    ofPlace = IntLists.positions(network.parts().size(part), places);
  }

  public Totals of(int place) {
    Totals totals = new Totals(network.measures());
    for (int i = ofPlace.start(place); i < ofPlace.end(place); i++) {
      totals.add(measures.getInt(ofPlace.at(i)), Tally.parse(tallies.string(ofPlace.at(i))));
    }
    return totals;
  }
}
