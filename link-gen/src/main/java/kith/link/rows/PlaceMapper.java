package kith.link.rows;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.link.config.Customers;
import kith.link.geo.Sphere;
import kith.link.holders.HoldersInput;
import kith.link.nearby.TownTable;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.Folding;
import org.jspecify.annotations.Nullable;

/** Sends where each record lives to the join by id. */
public record PlaceMapper(String id, Customers.Location location, TownTable towns)
    implements RowMapper {
  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    Column record = row.column(id);
    Column latitude = row.column(location.latitude());
    Column longitude = row.column(location.longitude());
    Column town = location.town() == null || towns.size() == 0 ? null : row.column(location.town());
    TextIndex townIds = new TextIndex();
    IntArrayList townNumbers = new IntArrayList();
    Folding folding = new Folding();
    towns
        .numbers()
        .forEach((name, number) -> {
          townIds.add(folding.tagged(0, Bytes.of(name)));
          townNumbers.add((int) number);
        });
    return position -> {
      double[] point = record.isMissing() ? null : pointOf(latitude, longitude);
      if (point != null) {
        int known =
            town == null ? TextIndex.ABSENT : townIds.find(folding.fold(0, town.text(), false));
        HoldersInput.Place.send(
            out,
            record.text(),
            point,
            known == TextIndex.ABSENT ? TownTable.UNKNOWN : townNumbers.getInt(known));
      }
    };
  }

  /** Null where there is no position. Geocoders write 0,0 for that. */
  public static double @Nullable [] pointOf(Column latitude, Column longitude) {
    if (latitude.lacksNumber() || longitude.lacksNumber()) {
      return null;
    }
    double north = latitude.number(-90, 90);
    double east = longitude.number(-180, 360);
    return north == 0 && east == 0 ? null : Sphere.point(north, east);
  }
}
