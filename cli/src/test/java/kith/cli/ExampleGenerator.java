package kith.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.math.BigDecimal;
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

  /** For homes, devices and claims. */
  private final Random further = new Random(2017);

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
    generator.stagedAccidents("AG1");
    generator.oneDevice("AG2");
    generator.chain("AG1");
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
    row("addresses.csv", "customer_id,address");
    row("logins.csv", "customer_id,device");
    row("claims.csv", "customer_id,day,garage,doctor,lawyer,amount");
    row("policies.csv", "customer_id,premium");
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
    String address = address();
    String device = device();
    for (int member = 0; member < size; member++) {
      String id = customer(home, name, false);
      details(id, address, further.nextInt(3) == 0 ? device : device());
      if (further.nextInt(100) < 45) {
        claim(id, anyHandlers(), 1);
      }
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
      details(id, address(), device());
      claim(id, anyHandlers(), 3);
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

  /** They share no detail, but their claims all go through one garage, doctor and lawyer. */
  private void stagedAccidents(String agent) {
    List<String> handlers = List.of("G11", "D3", "L5");
    for (int member = 0; member < 10; member++) {
      claim(stranger("staged", agent, false, device()), handlers, 4);
    }
  }

  /** One device is behind nine customers. One of them has sold an older one to an honest buyer. */
  private void oneDevice(String agent) {
    String device = device();
    String sold = device();
    for (int member = 0; member < 9; member++) {
      String id = stranger("device", agent, member < 3, device);
      claim(id, anyHandlers(), 2);
      if (member == 0) {
        row("logins.csv", id, sold);
      }
    }
    stranger("buyer", "", false, sold);
  }

  /** Each shares a card or a device with the next. */
  private void chain(String agent) {
    String card = card();
    String device = device();
    for (int member = 0; member < 8; member++) {
      card = member % 2 == 0 ? card() : card;
      device = member % 2 == 1 ? device() : device;
      String id = stranger("chain", agent, false, device);
      row("cards.csv", id, card);
      claim(id, anyHandlers(), 2);
    }
  }

  /** A customer who lives alone. */
  private String stranger(String truth, String agent, boolean confirmed, String device) {
    String id = customer(home(), truth, confirmed);
    quote(id, agent);
    details(id, address(), device);
    row("plates.csv", id, plate());
    row("emails.csv", id, email());
    row("phones.csv", id, phone());
    return id;
  }

  private void details(String id, String address, String device) {
    row("addresses.csv", id, further.nextInt(5) == 0 ? address.replace("Street", "St.") : address);
    row("logins.csv", id, device);
    row("policies.csv", id, BigDecimal.valueOf(50_000 + further.nextInt(90_000), 2));
  }

  private List<String> anyHandlers() {
    return List.of(
        "G" + (1 + further.nextInt(12)),
        further.nextInt(5) < 2 ? "D" + (1 + further.nextInt(8)) : "",
        further.nextInt(10) < 3 ? "L" + (1 + further.nextInt(6)) : "");
  }

  private void claim(String id, List<String> handlers, int times) {
    row(
        "claims.csv",
        id,
        LocalDate.of(2016, 7, 1).plusDays(further.nextInt(184)),
        String.join(",", handlers),
        BigDecimal.valueOf(times * (long) StrictMath.exp(11.7 + 0.6 * further.nextGaussian()), 2));
  }

  private String address() {
    return format(
        "%d %s%s%s Street",
        1 + further.nextInt(200),
        Ascii.toUpperCase(SYLLABLES[further.nextInt(SYLLABLES.length)].substring(0, 1)) + "a",
        SYLLABLES[further.nextInt(SYLLABLES.length)],
        SYLLABLES[further.nextInt(SYLLABLES.length)]);
  }

  private String device() {
    return format("dev-%08x", further.nextInt());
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
    boolean coded = !truth.startsWith("household") || !chance(0.01);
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
