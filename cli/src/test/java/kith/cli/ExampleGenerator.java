package kith.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Makes the tables of {@code examples/insurer}. Every value is synthetic. */
final class ExampleGenerator {
  static final int RING_SIZE = 12;

  private static final int HOUSEHOLDS = 1200;
  private static final int AGENTS = 9;
  private static final String[] SYLLABLES = {
    "ba", "ce", "di", "fo", "ga", "li", "mo", "na", "pe", "ri", "so", "tu", "va", "zo"
  };
  private static final String[] TOWNS = {
    "Northport", "Lakeside", "Millbrook", "Highfield", "Stonebridge"
  };
  private static final int[] POPULATIONS = {240_000, 60_000, 18_000, 6_000, 1_500};
  private static final String[] PRODUCTS = {"car", "motorbike", "van"};

  private final Random random = new Random(2016);
  private final Map<String, StringBuilder> files = new TreeMap<>();
  private int customers;
  private int quotes;
  private int keys;

  private record Home(
      String surname, int town, double latitude, double longitude, String product) {}

  /** Writes the tables into the folder that the argument names. */
  public static void main(String[] args) throws IOException {
    for (Map.Entry<String, String> file : generate().entrySet()) {
      Files.writeString(Paths.get(args[0], file.getKey()), file.getValue());
    }
  }

  static Map<String, String> generate() {
    ExampleGenerator generator = new ExampleGenerator();
    generator.headers();
    for (int household = 0; household < HOUSEHOLDS; household++) {
      generator.household("household-" + household);
    }
    generator.ring();
    return Maps.transformValues(generator.files, StringBuilder::toString);
  }

  private void headers() {
    row(
        "customers.csv",
        "customer_id,fiscal_code,registered,last_name,birth_date,town,latitude,longitude,product,age,confirmed_fraud");
    row("quotes.csv", "quote_id,agent_code");
    row("quote_roles.csv", "quote_id,customer_id");
    row("cards.csv", "customer_id,card_number");
    row("plates.csv", "customer_id,plate");
    row("emails.csv", "customer_id,email");
    row("phones.csv", "customer_id,phone");
    row("truth.csv", "customer,community");
    row("fake_plates.txt", "AA000AA");
    row("towns.csv", "town,population,area_km2");
    for (int town = 0; town < TOWNS.length; town++) {
      row("towns.csv", TOWNS[town], POPULATIONS[town], POPULATIONS[town] / (1500 - 300 * town));
    }
  }

  private void household(String name) {
    Home home = home();
    int size = 1 + (chance(0.35) ? 1 + random.nextInt(3) : 0);
    String agent =
        chance(0.2) ? "AG" + (1 + (int) (AGENTS * Math.pow(random.nextDouble(), 1.8))) : "";
    List<String> shared = List.of(card(), plate(), email(), phone());
    for (int member = 0; member < size; member++) {
      String id = customer(home, name, false);
      quote(id, agent);
      row("cards.csv", id, chance(0.5) ? shared.get(0) : card());
      row("plates.csv", id, chance(0.02) ? "AA000AA" : chance(0.7) ? shared.get(1) : plate());
      row(
          "emails.csv",
          id,
          chance(0.03) ? "none@mail.example" : chance(0.5) ? shared.get(2) : email());
      row("phones.csv", id, chance(0.6) ? shared.get(3) : phone());
    }
  }

  /** Strangers in different towns who pass around three cards, four cars and two phones. */
  private void ring() {
    List<String> cards = List.of(card(), card(), card());
    List<String> plates = List.of(plate(), plate(), plate(), plate());
    List<String> phones = List.of(phone(), phone());
    for (int member = 0; member < RING_SIZE; member++) {
      String id = customer(home(), "ring", member % 3 == 1);
      quote(id, "");
      for (int card = 0; card < cards.size(); card++) {
        if (member == 0 || member % 3 == card || (member < 7 && card == 0)) {
          row("cards.csv", id, cards.get(card));
        }
      }
      row("plates.csv", id, plates.get(member % 4));
      row("emails.csv", id, email());
      row("phones.csv", id, phones.get(member / 6));
    }
  }

  private Home home() {
    int town = (int) (TOWNS.length * Math.pow(random.nextDouble(), 2));
    String surname =
        IntStream.range(0, 3)
            .mapToObj(i -> SYLLABLES[random.nextInt(SYLLABLES.length)])
            .collect(joining());
    double spread = 0.04 / (1 + town);
    return new Home(
        Ascii.toUpperCase(surname),
        town,
        45 + 0.3 * town + spread * random.nextGaussian(),
        9 + 0.4 * town + spread * random.nextGaussian(),
        PRODUCTS[chance(0.7) ? 0 : 1 + random.nextInt(2)]);
  }

  /**
   * Returns the id of the customer's record. A few persons have a second record, and a few no code.
   */
  private String customer(Home home, String truth, boolean confirmed) {
    String code = format("P%05d", ++customers * 7919 % 100_000);
    boolean coded = truth.equals("ring") || !chance(0.01);
    int age = 19 + random.nextInt(60);
    LocalDate born = LocalDate.of(2015 - age, 1, 1).plusDays(random.nextInt(365));
    String id = "";
    for (int record = chance(0.02) ? 2 : 1; record > 0; record--) {
      id = format("C%04d%s", customers, record == 2 ? "B" : "");
      row(
          "customers.csv",
          id,
          coded ? code : "",
          LocalDate.of(2016, 1, 1).plusDays(random.nextInt(182)),
          home.surname(),
          born,
          TOWNS[home.town()],
          format("%.5f", home.latitude()),
          format("%.5f", home.longitude()),
          home.product(),
          age,
          confirmed || chance(0.003) ? "yes" : "no");
    }
    if (coded) {
      row("truth.csv", code, truth);
    }
    return id;
  }

  private void quote(String customer, String agent) {
    row("quotes.csv", "Q" + ++quotes, agent);
    row("quote_roles.csv", "Q" + quotes, customer);
  }

  private String card() {
    return format("999900%05d%05d", ++keys, random.nextInt(100_000));
  }

  private String plate() {
    return format("Z%c%05d", 'A' + random.nextInt(26), ++keys);
  }

  private String email() {
    return format(
        "%s%s%d@mail.example",
        SYLLABLES[random.nextInt(SYLLABLES.length)],
        SYLLABLES[random.nextInt(SYLLABLES.length)],
        ++keys);
  }

  private String phone() {
    return format("+39 320 %07d", ++keys * 7919L % 9_999_991);
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  @com.google.errorprone.annotations.FormatMethod
  private static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }

  private void row(String file, Object... cells) {
    files
        .computeIfAbsent(file, unused -> new StringBuilder())
        .append(Joiner.on(',').join(cells))
        .append('\n');
  }
}
