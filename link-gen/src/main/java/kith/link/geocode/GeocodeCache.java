package kith.link.geocode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import kith.core.InputException;
import kith.link.Folding;
import org.jspecify.annotations.Nullable;

/**
 * Every answer that has been paid for, in a local file of one line each, by the hash of its
 * address.
 */
public final class GeocodeCache implements Closeable {
  private static final String HEADER = "# Kith's geocoding cache, format 1";
  private static final String END = ";";

  private final Map<HashCode, GeocodingClient.Place> places = new ConcurrentHashMap<>();
  private final Writer out;

  public GeocodeCache(java.nio.file.Path file) throws IOException {
    if (!Files.exists(file)) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      Files.writeString(file, HEADER);
    }
    try (BufferedReader in = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
      if (!HEADER.equals(in.readLine())) {
        throw new InputException(file + " is not a geocoding cache; give --cache another path");
      }
      // A line without its end was cut short by a crash.
      in.lines()
          .filter(line -> line.endsWith("," + END))
          .map(line -> Splitter.on(',').splitToList(line))
          .forEach(
              cells ->
                  places.put(
                      HashCode.fromString(cells.get(0)),
                      new GeocodingClient.Place(cells.get(1), cells.get(2), cells.get(3))));
    }
    out = Files.newBufferedWriter(file, StandardOpenOption.APPEND);
  }

  /** Addresses that differ only in letter case or spacing are one. */
  static HashCode keyOf(String address) {
    return Hashing.sha256()
        .hashString(
            Folding.fold(CharMatcher.whitespace().collapseFrom(address, ' '), false), UTF_8);
  }

  GeocodingClient.@Nullable Place get(HashCode key) {
    return places.get(key);
  }

  synchronized void put(HashCode key, GeocodingClient.Place place) throws IOException {
    out.write(
        "\n"
            + String.join(
                ",",
                key.toString(),
                place.latitude(),
                place.longitude(),
                place.precision().replaceAll("\\W", ""),
                END));
    out.flush();
    places.put(key, place);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
