package kith.link.geocode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import kith.core.InputException;
import kith.core.storage.JsonFiles;

/** Asks the Google Geocoding API. One rate limit covers all threads and all retries. */
public final class GeocodingClient {
  public static final String GOOGLE = "https://maps.googleapis.com/maps/api/geocode/json";

  private static final int ATTEMPTS = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final HttpClient http = HttpClient.newBuilder().connectTimeout(TIMEOUT).build();
  private final String endpoint;
  private final String key;
  private final long nanosApart;
  private long nextTurn = System.nanoTime();

  /** {@code precision} is the API's location_type, or its status where it found nothing. */
  public record Place(String latitude, String longitude, String precision) {}

  public GeocodingClient(URI endpoint, String key, double requestsPerSecond) {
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
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Thread.sleep(attempt == 0 ? 0 : FIRST_PAUSE.toMillis() << (attempt - 1));
      TimeUnit.NANOSECONDS.sleep(takeTurn());
      JsonNode reply;
      try {
        HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        trouble = "HTTP " + response.statusCode();
        reply =
            response.statusCode() >= 500
                ? MissingNode.getInstance()
                : JsonFiles.MAPPER.readTree(response.body());
      } catch (IOException e) {
        trouble = e.getClass().getSimpleName(); // Its message may quote the URL, and so the key.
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
        case "OK", "ZERO_RESULTS", "INVALID_REQUEST" -> {
          return new Place("", "", status.equals("OK") ? "ZERO_RESULTS" : status);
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
            + ATTEMPTS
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
