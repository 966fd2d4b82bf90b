package kith.tools.geocode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import kith.core.InputException;
import kith.core.storage.JsonFiles;

/** Asks the Google Geocoding API. One rate limit covers all threads and all retries. */
public final class GeocodingClient {
  public static final String GOOGLE = "https://maps.googleapis.com/maps/api/geocode/json";

  private static final int ATTEMPTS = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
  private static final String OVER_QUOTA = "OVER_QUERY_LIMIT";
  private static final String INVALID = "INVALID_REQUEST";

  /** The quota is by the minute, so waiting out two of them is worth it. */
  private static final Duration QUOTA_PATIENCE = Duration.ofMinutes(2);

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final HttpClient http = HttpClient.newBuilder().connectTimeout(TIMEOUT).build();
  private final String endpoint;
  private final String key;
  private final long nanosApart;
  private final Consumer<Duration> pause;
  private long nextTurn = System.nanoTime();

  /** {@code precision} is the API's location_type, or its status where it found nothing. */
  public record Place(String latitude, String longitude, String precision) {
    boolean isError() {
      return precision.equals(INVALID);
    }

    /** The centre of a town or street is nobody's home, and would make a household of all there. */
    Place ifAddress() {
      return precision.equals("APPROXIMATE") || precision.equals("GEOMETRIC_CENTER")
          ? new Place("", "", precision)
          : this;
    }
  }

  public GeocodingClient(URI endpoint, String key, double requestsPerSecond) {
    this(endpoint, key, requestsPerSecond, Uninterruptibles::sleepUninterruptibly);
  }

  GeocodingClient(URI endpoint, String key, double requestsPerSecond, Consumer<Duration> pause) {
    this.pause = pause;
    boolean local =
        List.of("127.0.0.1", "localhost", "[::1]").contains(String.valueOf(endpoint.getHost()));
    if (!"https".equals(endpoint.getScheme()) && !(local && "http".equals(endpoint.getScheme()))) {
      throw new InputException(
          "--endpoint must use https, since it gets the key and the addresses");
    }
    this.endpoint = endpoint.toString();
    this.key = key;
    this.nanosApart = (long) (1e9 / requestsPerSecond);
  }

  public Place locate(String address) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create(
                    endpoint
                        + "?address="
                        + URLEncoder.encode(address, UTF_8)
                        + "&key="
                        + URLEncoder.encode(key, UTF_8)))
            .timeout(TIMEOUT)
            .build();
    String trouble = "";
    Duration waited = Duration.ZERO;
    int attempt = 0;
    for (;
        attempt < ATTEMPTS || (trouble.equals(OVER_QUOTA) && waited.compareTo(QUOTA_PATIENCE) < 0);
        attempt++) {
      if (attempt > 0) {
        Duration next =
            Comparators.min(LONGEST_PAUSE, FIRST_PAUSE.multipliedBy(1L << (attempt - 1)));
        pause.accept(next);
        waited = waited.plus(next);
      }
      TimeUnit.NANOSECONDS.sleep(takeTurn());
      JsonNode reply;
      try {
        HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        boolean overQuota = response.statusCode() == 429;
        trouble = overQuota ? OVER_QUOTA : "HTTP " + response.statusCode();
        reply =
            overQuota || response.statusCode() >= 500
                ? MissingNode.getInstance()
                : JsonFiles.MAPPER.readTree(response.body());
      } catch (IOException e) {
        trouble =
            e.getClass().getSimpleName(); // The message may quote the URL, which holds the API key.
        continue;
      }
      String status = reply.path("status").asText();
      JsonNode geometry = reply.at("/results/0/geometry");
      if (status.equals("OK")
          && geometry.at("/location/lat").isNumber()
          && geometry.at("/location/lng").isNumber()) {
        return new Place(
            geometry.at("/location/lat").decimalValue().toPlainString(),
            geometry.at("/location/lng").decimalValue().toPlainString(),
            geometry.path("location_type").asText());
      }
      switch (status) {
        case "ZERO_RESULTS", INVALID -> {
          return new Place("", "", status);
        }
        case "REQUEST_DENIED", "OVER_DAILY_LIMIT" ->
            throw new InputException(
                "the geocoding service answered "
                    + status
                    + ": "
                    + reply
                        .path("error_message")
                        .asText("check the key and its billing")
                        .replace(key, "***"));
        default -> trouble = status.isEmpty() ? trouble : status;
      }
    }
    throw new IOException(
        "the geocoding service failed "
            + attempt
            + " times for one address, last with "
            + trouble
            + "; a rerun goes on from the cache");
  }

  /**
   * The nanoseconds to wait. Unlike Guava's limiter this saves up no burst, which a quota would
   * count.
   */
  private synchronized long takeTurn() {
    long now = System.nanoTime();
    long wait = Math.max(0, nextTurn - now);
    nextTurn = now + wait + nanosApart;
    return wait;
  }
}
