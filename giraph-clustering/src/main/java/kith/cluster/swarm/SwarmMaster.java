package kith.cluster.swarm;

import com.google.common.collect.Ordering;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntMaps;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import kith.cluster.engine.Mailbox;
import kith.cluster.engine.Master;

/**
 * Gathers the islands' strings, passes the best on, triggers migration, and at the end numbers
 * them.
 */
record SwarmMaster(Swarm swarm) implements Master {

  @Override
  public void answer(Mailbox mail) {
    SwarmMail.Flown flown = new SwarmMail.Flown(mail);
    boolean last = flown.next() && flown.iterations >= swarm.iterations();
    Object2IntOpenCustomHashMap<long[]> support = StringSearch.noHolders();
    for (SwarmMail.Support report = new SwarmMail.Support(mail); report.next(); ) {
      support.addTo(report.string, report.holders);
    }
    SwarmMail.Order.send(
        mail, last, swarm.migrates(), best(support, last ? support.size() : swarm.sharedStrings()));
  }

  /** A similarity string, and the particles that hold it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Held(long[] values, int holders) {}

  /** Most holders first; then the longer string, which says more. */
  static List<Held> best(Object2IntMap<long[]> support, int count) {
    List<Held> all = new ArrayList<>(support.size());
    Object2IntMaps.fastForEach(
        support, entry -> all.add(new Held(entry.getKey(), entry.getIntValue())));
    Comparator<Held> order =
        (a, b) -> {
          int first =
              a.holders != b.holders ? b.holders - a.holders : b.values.length - a.values.length;
          return first != 0 ? first : Arrays.compare(a.values, b.values);
        };
    return Ordering.from(order).leastOf(all, count);
  }
}
