package kith.link;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;
import kith.core.config.Config;
import kith.core.job.Bytes;
import kith.core.job.Packer;
import kith.core.job.Shuffle;
import kith.core.job.TextIndex;
import kith.core.job.TextList;
import kith.core.job.Unpacker;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@link HoldersJob} that puts each record's place together with its surname and so on.
 */
final class PlaceJoin {

  private static final int END = -1;

  private final Tiles tiles;
  private final @Nullable Shuffle residents;
  private final DoubleArrayList coordinates = new DoubleArrayList();
  private final IntArrayList towns = new IntArrayList();
  private final IntArrayList recordOfPlace = new IntArrayList();
  private final BitSet located = new BitSet();

  // A linked list of keys for each record.
  private int[] latestKey = {};
  private final IntArrayList earlierKey = new IntArrayList();
  private final TextList keys = new TextList();

  private final Bytes view = new Bytes();
  private final Packer record = new Packer();

  PlaceJoin(Config config, @Nullable Shuffle residents) {
    tiles = new Tiles(config.links());
    this.residents = residents;
  }

  /** Starts a bucket, with the places of the records that are customers. */
  void read(Unpacker in, TextIndex ids, IntList places) throws IOException {
    Stream.of(towns, recordOfPlace, earlierKey).forEach(IntArrayList::clear);
    coordinates.clear();
    located.clear();
    keys.clear();
    latestKey = new int[ids.size()];
    Arrays.fill(latestKey, END);
    while (in.hasNext()) {
      int index = ids.find(in.getText(view));
      double[] point = {in.getDouble(), in.getDouble(), in.getDouble()};
      int town = in.getSmall() - 1;
      if (index != TextIndex.ABSENT && places.getInt(index) >= 0) {
        coordinates.addElements(coordinates.size(), point);
        towns.add(town);
        recordOfPlace.add(index);
        located.set(index);
      }
    }
  }

  /** Returns false if the record has no place. */
  boolean hold(int index, Bytes key) {
    if (located.get(index)) {
      earlierKey.add(latestKey[index]);
      latestKey[index] = keys.add(key);
    }
    return located.get(index);
  }

  int locatedRecords() {
    return located.cardinality();
  }

  void emit(Shuffle out, IntList parts, IntList places) throws IOException {
    for (int place = 0; place < towns.size(); place++) {
      int index = recordOfPlace.getInt(place);
      record
          .clear()
          .putSmall(parts.getInt(index))
          .putInt(places.getInt(index))
          .putSmall(towns.getInt(place) + 1);
      for (int axis = 0; axis < 3; axis++) {
        record.putDouble(coordinates.getDouble(3 * place + axis));
      }
      for (int key = latestKey[index]; key != END; key = earlierKey.getInt(key)) {
        record.putText(keys.get(key, view));
      }
      tiles.send(out, coordinates.elements(), place, record.putSmall(0).packed(view));
      if (residents != null && towns.getInt(place) != TownTable.UNKNOWN) {
        ResidentsJob.send(
            residents, parts.getInt(index), places.getInt(index), towns.getInt(place));
      }
    }
  }
}
