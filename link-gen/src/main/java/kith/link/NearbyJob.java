package kith.link;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableLongArray;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import kith.core.config.Link;
import kith.core.job.Buckets;
import kith.core.job.Bytes;
import kith.core.job.Layout;
import kith.core.job.Reduction;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.core.job.Unpacker;
import kith.core.network.IntLists;
import kith.core.network.Parts;
import kith.link.model.Neighbourhood;
import org.jspecify.annotations.Nullable;

/**
 * Beside job 3: finds the pairs of customers who live close, tile by tile, for every address,
 * surname and birth date link.
 *
 * @param residents the number of customers in each town
 */
record NearbyJob(
    ImmutableList<Link> links,
    Parts parts,
    TownTable towns,
    int maxAtPoint,
    ImmutableLongArray residents,
    Layout next)
    implements Reduction {
  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {

    Neighbourhood.Town[] known =
        IntStream.range(0, towns.size())
            .mapToObj(
                town ->
                    Neighbourhood.Town.of(
                        towns.population(town), towns.area(town), residents.get(town)))
            .toArray(Neighbourhood.Town[]::new);
    KeyStatistics statistics = new KeyStatistics(links.size());
    RowCounts[] leftOut = RowCounts.forLinks(links.size());
    try (Shuffle out = task.spool(KeysJob.OUTPUT, next)) {
      while (buckets.next()) {
        Places places = new Places(buckets.records(Tiles.PLACE), parts);
        for (int tile = 0; tile < places.ofTile.count(); tile++) {
          new Tile(this, places, known, out, statistics, leftOut).link(places.ofTile.copy(tile));
          task.progress();
        }
      }
    }
    statistics.report(task);
    RowCounts.report(task, leftOut);
  }

  /** The places of one bucket. */
  private static final class Places {
    final BitSet own = new BitSet();
    final IntArrayList customers = new IntArrayList();
    final IntArrayList towns = new IntArrayList();
    final DoubleArrayList coordinates = new DoubleArrayList();
    final TextIndex keys = new TextIndex();
    final IntLists keysOfPlace;
    final IntLists ofTile;

    Places(Unpacker in, Parts parts) throws IOException {
      Long2IntOpenHashMap tiles = new Long2IntOpenHashMap();
      IntArrayList tileOfPlace = new IntArrayList();
      IntLists.Builder held = new IntLists.Builder();
      Bytes key = new Bytes();
      while (in.hasNext()) {
        long tile = in.getLong();
        tiles.putIfAbsent(tile, tiles.size());
        tileOfPlace.add(tiles.get(tile));
        own.set(customers.size(), in.getSmall() == 1);
        customers.add(parts.start(in.getSmall()) + in.getInt());
        towns.add(in.getSmall() - 1);
        for (int axis = 0; axis < 3; axis++) {
          coordinates.add(in.getDouble());
        }
        while (in.getText(key).length() > 0) {
          held.add(keys.add(key));
        }
        held.endList();
      }
      keysOfPlace = held.build();
      ofTile = IntLists.positions(tiles.size(), tileOfPlace);
    }

    /** By position and then customer, so that those on one point stand together. */
    int compare(int a, int b) {
      int order = comparePoints(a, b);
      order = order != 0 ? order : Integer.compare(customers.getInt(a), customers.getInt(b));
      return order != 0 ? order : Integer.compare(towns.getInt(a), towns.getInt(b));
    }

    int comparePoints(int a, int b) {
      double[] all = coordinates.elements();
      int order = Double.compare(all[3 * a], all[3 * b]);
      order = order != 0 ? order : Double.compare(all[3 * a + 1], all[3 * b + 1]);
      return order != 0 ? order : Double.compare(all[3 * a + 2], all[3 * b + 2]);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Tile(
      NearbyJob job,
      Places places,
      Neighbourhood.Town[] towns,
      Shuffle out,
      KeyStatistics statistics,
      RowCounts[] leftOut) {
    private static final Bytes NO_LABEL = new Bytes();

    void link(int[] all) throws IOException {
      IntArrayList homes = new IntArrayList();
      LongArrayList keyAndHome = new LongArrayList();
      IntArrays.quickSort(all, places::compare);
      for (int from = 0, to = 1; from < all.length; to++) {
        if (to == all.length || places.comparePoints(all[from], all[to]) != 0) {
          addPoint(all, from, to, homes, keyAndHome);
          from = to;
        }
      }
      for (int link = 0; link < job.links.size(); link++) {
        if (isAddress(link)) {
          weigh(link, homes.toIntArray());
        }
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
            weigh(linkOf((int) (sorted[i] >> 32)), holders.toIntArray());
          }
          holders.clear();
        }
      }
    }

    /** A customer's records on one point are one home. A point with too many is a town centre. */
    private void addPoint(
        int[] all, int from, int to, IntArrayList homes, LongArrayList keyAndHome) {
      boolean crowded =
          to - from > job.maxAtPoint
              && Arrays.stream(all, from, to).map(places.customers::getInt).distinct().count()
                  > job.maxAtPoint;
      for (int i = from; i < to; i++) {
        int place = all[i];
        if (crowded) {
          countCrowded(place);
          continue;
        }
        if (i == from || places.customers.getInt(place) != places.customers.getInt(all[i - 1])) {
          homes.add(place);
        }
        for (int k = places.keysOfPlace.start(place); k < places.keysOfPlace.end(place); k++) {
          keyAndHome.add((long) places.keysOfPlace.at(k) << 32 | homes.topInt());
        }
      }
    }

    private void countCrowded(int place) {
      if (places.own.get(place)) {
        IntStream.concat(
                IntStream.range(0, job.links.size()).filter(this::isAddress),
                Arrays.stream(places.keysOfPlace.copy(place)).map(this::linkOf))
            .forEach(link -> leftOut[link].leaveOut(LeftOut.CROWDED_PLACE));
      }
    }

    private boolean isAddress(int link) {
      return job.links.get(link) instanceof Link.Nearby near && near.keys() == null;
    }

    private int linkOf(int key) {
      return places.keys.get(key, new Bytes()).at(0);
    }

    private void weigh(int link, int[] homes) throws IOException {
      Link.Nearby spec = (Link.Nearby) job.links.get(link);
      IntArrayList pair = IntArrayList.of(0, 0);
      int crowded =
          new Neighbourhood(
                  places.coordinates.elements(),
                  homes,
                  places.customers::getInt,
                  spec.proximity(),
                  spec.keys() == null ? this::townOf : null)
              .forEachPair(
                  places.own::get,
                  (a, b, worth) -> {
                    double p = spec.probability() * worth;
                    pair.set(0, places.customers.getInt(a));
                    pair.set(1, places.customers.getInt(b));
                    statistics.add(link, "", 2, p, spec.probability());
                    if (p > 0) {
                      SmallPairs.emit(out, job.parts, pair, link, p, NO_LABEL);
                    }
                  });
      leftOut[link].leaveOut(LeftOut.CROWDED_PLACE, crowded);
    }

    private Neighbourhood.@Nullable Town townOf(int place) {
      return places.towns.getInt(place) == TownTable.UNKNOWN
          ? null
          : towns[places.towns.getInt(place)];
    }
  }
}
