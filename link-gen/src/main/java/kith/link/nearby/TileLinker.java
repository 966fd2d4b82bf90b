package kith.link.nearby;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.collect.Bytes;
import kith.core.collect.TextList;
import kith.link.counts.KeyStatistics;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.edges.EdgesInput;
import kith.link.geo.Neighbourhood;
import kith.link.model.Link;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * Weighs the close pairs in each tile: among all its homes in the first pass, and among those with
 * one key in the second.
 */
final class TileLinker {

  private final NearbyJob job;
  private final Shuffle out;
  private final Shuffle secondPass;
  private final Tiles wideTiles;
  private final TextList oneKey = new TextList();
  private final LongArrayList reached = new LongArrayList();
  private final double[] point = new double[3];
  private final Neighbourhood.Town[] towns;

  /** The links that have no key, and so match everyone. */
  private final int[] addressLinks;

  private final KeyStatistics statistics;
  private final RowCounts[] leftOut;

  TileLinker(NearbyJob job, Shuffle out, Shuffle secondPass) {
    this.secondPass = secondPass;
    wideTiles = Tiles.ofKeys(job.links());
    this.job = job;
    this.out = out;
    List<Link> links = job.links();
    towns =
        IntStream.range(0, job.towns().size())
            .mapToObj(town ->
                Neighbourhood.Town.of(
                    job.towns().population(town),
                    job.towns().area(town),
                    job.residents().get(town)))
            .toArray(Neighbourhood.Town[]::new);
    addressLinks =
        IntStream.range(0, links.size())
            .filter(link ->
                !job.byKey()
                    && links.get(link).proximity() != null
                    && links.get(link).keys() == null)
            .toArray();
    statistics = new KeyStatistics(links.size());
    leftOut = RowCounts.forLinks(links.size());
  }

  void link(Places places) throws IOException {
    for (int tile = 0; tile < places.ofTile.count(); tile++) {
      linkTile(places, places.ofTile.copy(tile));
    }
  }

  private void linkTile(Places places, int[] all) throws IOException {
    IntArrayList homes = new IntArrayList();
    LongArrayList keyAndHome = new LongArrayList();
    IntArrays.quickSort(all, places::compare);
    for (int from = 0, to = 1; from < all.length; to++) {
      if (to == all.length || places.comparePoints(all[from], all[to]) != 0) {
        addPoint(places, all, from, to, homes, keyAndHome);
        from = to;
      }
    }
    for (int link : addressLinks) {
      weigh(places, link, homes.toIntArray());
    }
    long[] sorted = keyAndHome.toLongArray();
    Arrays.sort(sorted);
    IntArrayList holders = new IntArrayList();
    for (int i = 0; i < sorted.length; i++) {
      if (i == 0 || sorted[i] != sorted[i - 1]) {
        holders.add((int) sorted[i]);
      }
      if (i + 1 == sorted.length || sorted[i + 1] >> 32 != sorted[i] >> 32) {
        if (holders.size() > 1) {
          weigh(places, places.linkOf((int) (sorted[i] >> 32)), holders.toIntArray());
        }
        holders.clear();
      }
    }
  }

  /**
   * A customer's records on one point are one home. A point with too many customers is a town
   * centre.
   */
  private void addPoint(
      Places places, int[] all, int from, int to, IntArrayList homes, LongArrayList keyAndHome)
      throws IOException {
    boolean crowded =
        to - from > job.maxAtPoint()
            && Arrays.stream(all, from, to).map(places.customers::getInt).distinct().count()
                > job.maxAtPoint();
    for (int i = from; i < to; i++) {
      int place = all[i];
      if (crowded) {
        countCrowded(places, place);
        continue;
      }
      if (i == from || places.customers.getInt(place) != places.customers.getInt(all[i - 1])) {
        homes.add(place);
      }
      for (int k = places.keysOfPlace.start(place); k < places.keysOfPlace.end(place); k++) {
        if (job.byKey()) {
          keyAndHome.add((long) places.keysOfPlace.at(k) << 32 | homes.topInt());
        } else {
          passOn(places, place, places.keysOfPlace.at(k));
        }
      }
    }
  }

  private void passOn(Places places, int place, int key) throws IOException {
    oneKey.clear();
    oneKey.add(places.keys.get(key, new Bytes()));
    places.coordinates.getElements(3 * place, point, 0, 3);
    int customer = places.customers.getInt(place);
    int part = job.parts().of(customer);
    long own = wideTiles.find(point, reached);
    for (int i = 0; i < reached.size(); i++) {
      TilePlace.send(
          secondPass,
          reached.getLong(i),
          places.keys.hash(key),
          reached.getLong(i) == own,
          part,
          customer - job.parts().start(part),
          TownTable.UNKNOWN,
          point,
          oneKey);
    }
  }

  private void countCrowded(Places places, int place) {
    if (places.inside.get(place)) {
      IntStream.concat(
              Arrays.stream(addressLinks),
              Arrays.stream(places.keysOfPlace.copy(place)).map(places::linkOf))
          .forEach(link -> leftOut[link].leaveOut(LeftOut.CROWDED_PLACE));
    }
  }

  private void weigh(Places places, int number, int[] homes) throws IOException {
    Link link = job.links().get(number);

    int crowded =
        new Neighbourhood(
                places.coordinates.elements(),
                homes,
                places.customers::getInt,
                requireNonNull(link.proximity()),
                link.keys() == null ? place -> townOf(places.towns.getInt(place)) : null)
            .forEachPair(
                places.inside::get,
                (a, b, worth) -> {
                  double p = link.probability() * worth;
                  statistics.addPair(number, p);
                  if (p > 0) {
                    EdgesInput.SmallPair.sendKeyless(
                        out,
                        job.parts(),
                        places.customers.getInt(a),
                        places.customers.getInt(b),
                        number,
                        p);
                  }
                });
    leftOut[number].leaveOut(LeftOut.CROWDED_PLACE, crowded);
  }

  private Neighbourhood.@Nullable Town townOf(int number) {
    return number == TownTable.UNKNOWN ? null : towns[number];
  }

  void report(Task task) throws IOException {
    statistics.report(task);
    RowCounts.report(task, leftOut);
  }
}
