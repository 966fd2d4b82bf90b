package kith.tools.geocode;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Iterables;
import com.google.common.hash.HashCode;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import kith.core.InputException;
import kith.core.collect.Bytes;
import kith.core.storage.CsvOutput;
import kith.core.storage.Locations;
import kith.mapreduce.Progress;
import kith.table.Sample;
import kith.table.Tables;
import kith.table.config.Table;
import kith.table.file.Row;
import kith.table.value.Column;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Copies a table, and adds the coordinates of each row's address. */
public final class Geocoder {
  private static final ImmutableList<String> ADDED =
      ImmutableList.of("latitude", "longitude", "geocode_precision");

  private final Table table;
  private final ImmutableList<String> names;
  private final List<String> addressColumns;
  private final Tables tables;

  /** The address is the cells of {@code addressColumns}, joined by commas. */
  public Geocoder(Configuration conf, Table table, List<String> addressColumns) throws IOException {
    this.table = table;
    this.addressColumns = addressColumns;
    names = Sample.of(conf, table, false).names();
    if (names.stream().anyMatch(name -> ADDED.contains(name.toLowerCase(Locale.ROOT)))) {
      throw new InputException(
          Locations.show(new Path(table.path()))
              + " already has one of the columns "
              + String.join(", ", ADDED));
    }
    tables =
        new Tables(
            conf,
            ImmutableSetMultimap.<Table, String>builder()
                .putAll(table, names)
                .putAll(table, addressColumns)
                .build());
  }

  private String address(Row row) {
    return addressColumns.stream()
        .map(row::column)
        .filter(column -> !column.isMissing())
        .map(Column::toString)
        .collect(joining(", "));
  }

  /** Fills the cache with every address that it lacks, and returns how many those were. */
  public long fetch(GeocodingClient client, GeocodeCache cache, int threads, Progress progress)
      throws IOException {
    // The whole table is read first, so that a malformed row costs no request.
    Map<HashCode, String> missing = new LinkedHashMap<>();
    tables.readHere(
        table,
        row -> {
          String address = address(row);
          if (!address.isEmpty() && cache.get(GeocodeCache.keyOf(address)) == null) {
            missing.putIfAbsent(GeocodeCache.keyOf(address), address);
          }
        });
    Queue<Map.Entry<HashCode, String>> queue = new ConcurrentLinkedQueue<>(missing.entrySet());
    AtomicInteger done = new AtomicInteger();
    Callable<Boolean> worker =
        () -> {
          try {
            for (Map.Entry<HashCode, String> next = queue.poll();
                next != null;
                next = queue.poll()) {
              cache.put(next.getKey(), client.locate(next.getValue()));
              progress.update(
                  "asking for " + missing.size() + " addresses",
                  (double) done.incrementAndGet() / missing.size());
            }
            return true;
          } finally {
            queue.clear(); // After a failure the others finish what they have begun, and stop.
          }
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (Future<Boolean> result : pool.invokeAll(Collections.nCopies(threads, worker))) {
        result.get();
      }
    } catch (ExecutionException | InterruptedException e) {
      throw new IOException(e);
    } finally {
      pool.shutdownNow();
    }
    return missing.size();
  }

  /** Writes the copy from a full cache, and returns the rows that have no coordinates. */
  public long write(GeocodeCache cache, CsvOutput csv) throws IOException {
    return tables.whileUnchanged(() -> copy(cache, csv));
  }

  private long copy(GeocodeCache cache, CsvOutput csv) throws IOException {
    long[] unlocated = {0};
    Iterables.concat(names, ADDED).forEach(name -> csv.verbatim(Bytes.of(name)));
    csv.endRow();
    tables.readHere(
        table,
        row -> {
          names.forEach(name -> csv.verbatim(row.column(name).text()));
          GeocodingClient.Place place =
              Objects.requireNonNullElse(
                      cache.get(GeocodeCache.keyOf(address(row))),
                      new GeocodingClient.Place("", "", "NO_ADDRESS"))
                  .ifAddress();
          unlocated[0] += place.latitude().isEmpty() ? 1 : 0;
          csv.row(place.latitude(), place.longitude(), place.precision());
        });
    return unlocated[0];
  }
}
