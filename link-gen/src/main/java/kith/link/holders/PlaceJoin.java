package kith.link.holders;

import com.google.common.collect.ImmutableList;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kith.core.collect.Bytes;
import kith.core.collect.TextList;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.model.Link;
import kith.link.nearby.ResidentsJob;
import kith.link.nearby.TilePlace;
import kith.link.nearby.Tiles;
import kith.link.nearby.TownTable;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * Puts each record's place together with the keys that count only between neighbours, such as its
 * surname.
 */
final class PlaceJoin {
  private static final int END = -1;

  private final ImmutableList<Link> links;
  private final RecordIndex records;
  private final Tiles tiles;
  private final @Nullable Shuffle residents;
  private long customerRecords;
  private long locatedRecords;

  // These lists are indexed by the place's number.
  private final DoubleArrayList coordinates = new DoubleArrayList();
  private final IntArrayList towns = new IntArrayList();
  private final IntArrayList recordOfPlace = new IntArrayList();

  // A linked list of keys for each record that has a place.
  private final BitSet located = new BitSet();
  private int[] latestKey = {};
  private final IntArrayList earlierKey = new IntArrayList();
  private final TextList keys = new TextList();

  /** {@code residents} is null if there is no table of towns. */
  PlaceJoin(ImmutableList<Link> links, RecordIndex records, @Nullable Shuffle residents) {
    this.links = links;
    this.records = records;
    this.tiles = Tiles.ofPlaces(links);
    this.residents = residents;
  }

  /** Reads the places of the records that are customers. */
  void startBucket(Buckets buckets) {
    Stream.of(towns, recordOfPlace, earlierKey).forEach(IntArrayList::clear);
    coordinates.clear();
    located.clear();
    keys.clear();
    latestKey = new int[records.size()];
    Arrays.fill(latestKey, END);
    for (HoldersInput.Place place = new HoldersInput.Place(buckets); place.next(); ) {
      int record = records.find(place.id);
      if (records.isCustomer(record)) {
        coordinates.addElements(coordinates.size(), place.point);
        towns.add(place.town);
        recordOfPlace.add(record);
        located.set(record);
      }
    }
    customerRecords += IntStream.range(0, records.size()).filter(records::isCustomer).count();
    locatedRecords += located.cardinality();
  }

  /** Returns false if the record has no place. */
  boolean addKey(int record, Bytes key) {
    if (located.get(record)) {
      earlierKey.add(latestKey[record]);
      latestKey[record] = keys.add(key);
    }
    return located.get(record);
  }

  void send(Shuffle out) throws IOException {
    double[] point = new double[3];
    TextList ownKeys = new TextList();
    TextList noKeys = new TextList();
    LongArrayList reached = new LongArrayList();
    Bytes key = new Bytes();
    for (int place = 0; place < towns.size(); place++) {
      int record = recordOfPlace.getInt(place);
      int town = towns.getInt(place);
      coordinates.getElements(3 * place, point, 0, 3);
      ownKeys.clear();
      for (int each = latestKey[record]; each != END; each = earlierKey.getInt(each)) {
        ownKeys.add(keys.get(each, key));
      }
      long own = tiles.find(point, reached);
      for (int i = 0; i < reached.size(); i++) {
        boolean inside = reached.getLong(i) == own;
        TilePlace.send(
            out,
            reached.getLong(i),
            0,
            inside,
            records.part(record),
            records.position(record),
            town,
            point,
            inside ? ownKeys : noKeys);
      }
      if (residents != null && town != TownTable.UNKNOWN) {
        ResidentsJob.Resident.send(residents, records.part(record), records.position(record), town);
      }
    }
  }

  /** A link on places alone has no table. Its rows are the records that are customers. */
  void report(Task task) {
    for (int link = 0; link < links.size(); link++) {
      if (links.get(link).proximity() != null && links.get(link).keys() == null) {
        RowCounts counts = new RowCounts(link);
        counts.addRows(customerRecords);
        counts.leaveOut(LeftOut.NO_LOCATION, customerRecords - locatedRecords);
        RowCounts.report(task, counts);
      }
    }
  }
}
