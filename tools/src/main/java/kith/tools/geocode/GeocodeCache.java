package kith.tools.geocode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import kith.core.InputException;
import kith.table.value.Folding;
import org.jspecify.annotations.Nullable;

/**
 * The answers that have been paid for, in a local file of one line each, by the hash of their
 * address. Google's terms allow coordinates to be kept for 30 days, so older lines are deleted.
 */
public final class GeocodeCache implements Closeable {
  private static final String HEADER = "# Kith's geocoding cache, format ";
  private static final Duration LIFETIME = Duration.ofDays(30);
  private static final String END = ";";

  private final Map<HashCode, GeocodingClient.Place> places = new ConcurrentHashMap<>();
  private final Writer out;

  public GeocodeCache(java.nio.file.Path file) throws IOException {
    // A temporary file is its owner's alone from the start.
    java.nio.file.Path fresh =
        Files.createTempFile(file.toAbsolutePath().getParent(), ".kith-", "");
    out = Files.newBufferedWriter(fresh);
    try {
      out.write(HEADER + 2);
      if (Files.exists(file)) {
        keepRecent(file);
      }
      out.flush();
      Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | RuntimeException e) {
      out.close();
      Files.delete(fresh);
      throw e;
    }
  }

  private void keepRecent(java.nio.file.Path file) throws IOException {
    // Format 1 has no dates, and none of its lines is older than the file.
    BasicFileAttributes times = Files.readAttributes(file, BasicFileAttributes.class);
    Instant undated = Comparators.min(times.creationTime(), times.lastModifiedTime()).toInstant();
    try (BufferedReader in = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
      if (!String.valueOf(in.readLine()).matches(Pattern.quote(HEADER) + "[12]")) {
        throw new InputException(file + " is not a geocoding cache; give --cache another path");
      }
      for (String line; (line = in.readLine()) != null; ) {
        List<String> cells = Splitter.on(',').splitToList(line);
        // A line without its end was cut short by a crash.
        if (line.endsWith("," + END)) {
          Instant asked = cells.size() > 5 ? Instant.parse(cells.get(4)) : undated;
          GeocodingClient.Place place =
              new GeocodingClient.Place(cells.get(1), cells.get(2), cells.get(3));
          if (asked.plus(LIFETIME).isAfter(Instant.now()) && !place.isError()) {
            places.put(HashCode.fromString(cells.get(0)), place);
            write(cells.get(0), place, asked);
          }
        }
      }
    }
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

  /** An error is remembered for this run only. */
  synchronized void put(HashCode key, GeocodingClient.Place place) throws IOException {
    if (!place.isError()) {
      write(key.toString(), place, Instant.now());
      out.flush();
    }
    places.put(key, place);
  }

  private void write(String key, GeocodingClient.Place place, Instant asked) throws IOException {
    out.write(
        "\n"
            + String.join(
                ",",
                key,
                place.latitude(),
                place.longitude(),
                place.precision().replaceAll("\\W", ""),
                asked.toString(),
                END));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
