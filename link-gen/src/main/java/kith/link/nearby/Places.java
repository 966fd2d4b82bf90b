package kith.link.nearby;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.BitSet;
import kith.core.collect.Bytes;
import kith.core.collect.IntLists;
import kith.core.collect.TextIndex;
import kith.core.network.Parts;
import kith.mapreduce.block.Buckets;

/** The places that reached one bucket, numbered in the order of their arrival. */
final class Places {
  /** Those that lie in their tile, and are no guests. */
  final BitSet inside = new BitSet();

  final IntArrayList customers = new IntArrayList();
  final IntArrayList towns = new IntArrayList();

  /** The x, y and z of each place on the unit sphere. */
  final DoubleArrayList coordinates = new DoubleArrayList();

  final IntLists keysOfPlace;
  final IntLists ofTile;
  final TextIndex keys = new TextIndex();

  Places(Buckets buckets, Parts parts) {
    Long2IntOpenHashMap tiles = new Long2IntOpenHashMap();
    IntArrayList tileOfPlace = new IntArrayList();
    IntLists.Builder held = new IntLists.Builder();
    Bytes key = new Bytes();
    for (TilePlace place = new TilePlace(buckets); place.next(); ) {
      tiles.putIfAbsent(place.tile, tiles.size());
      tileOfPlace.add(tiles.get(place.tile));
      inside.set(customers.size(), place.inside);
      customers.add(parts.start(place.part) + place.position);
      towns.add(place.town);
      coordinates.addElements(coordinates.size(), place.point);
      for (int i = 0; i < place.keys.size(); i++) {
        held.add(keys.add(place.keys.get(i, key)));
      }
      held.endList();
    }
    keysOfPlace = held.build();
    ofTile = IntLists.positions(tiles.size(), tileOfPlace);
  }

  int linkOf(int key) {
    return keys.get(key, new Bytes()).at(0);
  }

  /** By point and then customer, so that those on one point stand together. */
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
