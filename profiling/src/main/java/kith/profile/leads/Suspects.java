package kith.profile.leads;

import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import kith.core.Seeds;
import kith.core.collect.TextList;
import kith.core.stage.Network;
import org.apache.hadoop.conf.Configuration;

/**
 * Who may be suspected, and of whom it is known.
 *
 * @param nearby the names of the links between neighbours
 * @param hidden the part of the known cases that are held out, to see whether the leads find them
 */
public record Suspects(
    Network network, Cleared cleared, ImmutableSet<String> nearby, double hidden, long seed)
    implements Serializable {
  /** The customers of one part, by their places in it. */
  public final class Part {
    public final int first;
    public final TextList ids = new TextList();
    public final BitSet known;

    /** Known cases that the search is not told of. */
    public final BitSet heldOut = new BitSet();

    private final TextList labels = new TextList();

    public Part(Configuration conf, int part) throws IOException {
      first = network.parts().start(part);
      known = network.readFlags(conf, part);
      network.readCustomers(
          conf,
          part,
          (customer, id, label) -> {
            ids.add(id);
            if (known.get(customer - first) && Seeds.uniform(seed, id.hash()) < hidden) {
              heldOut.set(customer - first);
            }
            labels.add(label);
          });
      known.andNot(heldOut);
      cleared.customers().stream()
          .filter(customer -> customer >= first)
          .forEach(customer -> known.clear(customer - first));
    }

    /** The name that people may see. */
    public String label(int place) {
      String label = labels.string(place);
      return label.isEmpty() ? ids.string(place) : label;
    }
  }
}
