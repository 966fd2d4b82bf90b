package kith.link;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import kith.core.config.Customers;
import kith.core.job.Bytes;
import kith.core.job.Shuffle;
import kith.core.job.Task;
import kith.core.job.TextIndex;
import kith.link.model.Sphere;
import kith.link.table.Column;
import kith.link.table.Row;
import kith.link.table.RowMapper;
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
        .forEach(
            (name, number) -> {
              townIds.add(folding.tagged(0, Bytes.of(name)));
              townNumbers.add((int) number);
            });
    return position -> {
      double[] point = record.isMissing() ? null : pointOf(latitude, longitude);
      if (point != null) {
        int known =
            town == null ? TextIndex.ABSENT : townIds.find(folding.fold(0, town.text(), false));
        out.by(record.text(), HoldersJob.PLACE)
            .putDouble(point[0])
            .putDouble(point[1])
            .putDouble(point[2])
            .putSmall(known == TextIndex.ABSENT ? 0 : townNumbers.getInt(known) + 1);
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
