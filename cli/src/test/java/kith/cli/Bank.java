package kith.cli;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A made-up bank with four kinds of ring, and innocent sharing that looks like them: couples,
 * student houses, firms whose teams share phones, second-hand devices and public networks. Its
 * {@code main} takes a folder, a number of customers, a number of rings and a seed.
 */
final class Bank {
  static final String CONFIG =
      """
      tables: {clients: clients.csv, sessions: sessions.csv, payments: payments.csv, cases: cases.csv}
      customers: {table: clients, id: client, flag: {table: cases}}
      links:
        residence: {table: clients, key: residence, clean: address, probability: 0.7}
        mobile: {table: clients, key: mobile, rarity: true, max_holders: 6}
        handset: {table: sessions, key: handset}
        network: {table: sessions, key: network, probability: 0.01}
        payee: {table: payments, key: payee, probability: 0.5}
        branch: {table: clients, key: branch, probability: 0.01}
        broker: {table: clients, key: broker, probability: 0.01}
        employer: {table: clients, key: employer, probability: 0.01}
      measures:
        paid: {table: payments, sum: amount}
        payments: {table: payments, count: '*'}
        income: {sum: income}
        paid_over_income: {ratio: [paid, income]}
      """;

  enum Kind {
    /** Mules pass handsets, phones and payees round. */
    WEB,
    /** Each shares one detail with the next. */
    CHAIN,
    /** One burner phone is behind them all. */
    FARM,
    /** They share no detail, but have one branch, broker and employer. */
    MILL
  }

  private static final class Client {
    String residence;
    String mobile;
    String branch;
    String broker;
    String employer;
    final List<String> handsets = new ArrayList<>();
    final List<String> payees = new ArrayList<>();
    int ring = -1;
    boolean known;
  }

  private final Random random;
  private final List<Client> clients = new ArrayList<>();
  private int keys;

  Bank(int size, int rings, long seed) {
    random = new Random(seed);
    while (clients.size() < size) {
      household(size);
    }
    for (int firm = 0; firm < size / 1000; firm++) {
      firm();
    }
    for (int sold = 0; sold < size / 60; sold++) {
      anyone().handsets.add(anyone().handsets.get(0));
      anyone().payees.add(anyone().payees.get(0));
    }
    clients.forEach(client -> client.known = random.nextInt(400) == 0);
    for (int ring = 0; ring < rings; ring++) {
      ring(ring, kindOf(ring));
    }
  }

  static Kind kindOf(int ring) {
    return List.of(Kind.values()).get(ring % Kind.values().length);
  }

  private String key(String prefix) {
    return prefix + (1_000_000 + ++keys * 7919L % 8_999_999);
  }

  private Client anyone() {
    return clients.get(random.nextInt(clients.size()));
  }

  private void household(int size) {
    String residence = (1 + random.nextInt(99)) + " " + key("Way");
    List<String> shared = List.of(key("07"), key("h"), key("p"));
    int town = random.nextInt(Math.max(2, size / 400));
    boolean students = random.nextInt(25) == 0;
    for (int left = students ? 4 + random.nextInt(4) : 1 + random.nextInt(3); left > 0; left--) {
      Client client = new Client();
      client.residence = residence;
      client.mobile = !students && random.nextInt(5) == 0 ? shared.get(0) : key("07");
      client.handsets.add(!students && random.nextInt(3) == 0 ? shared.get(1) : key("h"));
      client.payees.add(students || random.nextBoolean() ? shared.get(2) : key("p"));
      client.branch = "b" + town;
      client.broker = random.nextBoolean() ? "" : "k" + (town + random.nextInt(5));
      client.employer = random.nextInt(3) == 0 ? "" : "e" + (town + random.nextInt(12));
      clients.add(client);
    }
  }

  private void firm() {
    String payee = key("p");
    for (int teams = 2 + random.nextInt(3); teams > 0; teams--) {
      String mobile = key("07");
      for (int staff = 2 + random.nextInt(5); staff > 0; staff--) {
        Client client = anyone();
        client.payees.add(payee);
        client.mobile = mobile;
      }
    }
  }

  private void ring(int number, Kind kind) {
    List<Client> members =
        Stream.generate(this::anyone)
            .filter(client -> client.ring < 0)
            .distinct()
            .limit(8 + random.nextInt(10))
            .toList();
    List<String> pool = Stream.generate(() -> key("07")).limit(members.size()).toList();
    boolean caught = random.nextBoolean();
    Client model =
        Stream.generate(this::anyone)
            .filter(client -> !client.broker.isEmpty() && !client.employer.isEmpty())
            .findFirst()
            .orElseThrow();
    for (int i = 0; i < members.size(); i++) {
      Client member = members.get(i);
      member.ring = number;
      member.known = caught && random.nextInt(3) == 0;
      switch (kind) {
        case WEB -> {
          member.mobile = pool.get(random.nextInt(3));
          member.handsets.add("h" + pool.get(random.nextInt(4)));
          member.payees.add("p" + pool.get(random.nextInt(3)));
        }
        case CHAIN -> {
          member.mobile = pool.get(i / 2);
          member.handsets.add("h" + pool.get((i + 1) / 2));
        }
        case FARM -> member.mobile = pool.get(0);
        case MILL -> {
          member.branch = model.branch;
          member.broker = model.broker;
          member.employer = model.employer;
        }
      }
    }
  }

  /** Writes the tables, the config and the truth, and returns the config. */
  Path write(Path folder) throws IOException {
    Map<String, StringBuilder> files = new LinkedHashMap<>();
    BiConsumer<String, List<Object>> row =
        (file, cells) ->
            files
                .computeIfAbsent(file, unused -> new StringBuilder())
                .append(Joiner.on(',').join(cells))
                .append('\n');
    row.accept("clients", List.of("client,residence,mobile,branch,broker,employer,income"));
    row.accept("sessions", List.of("client,handset,network"));
    row.accept("payments", List.of("client,payee,amount"));
    row.accept("cases", List.of("client"));
    row.accept("truth-rings", List.of("customer,ring,known,kind"));
    row.accept("truth-persons", List.of("customer,person"));
    for (int i = 0; i < clients.size(); i++) {
      Client client = clients.get(i);
      String id = "c" + i;
      row.accept(
          "clients",
          List.of(
              id,
              client.residence,
              client.mobile,
              client.branch,
              client.broker,
              client.employer,
              15_000 + random.nextInt(50_000)));
      row.accept("truth-persons", List.of(id, i));
      for (String handset : client.handsets) {
        row.accept(
            "sessions",
            List.of(
                id,
                handset,
                random.nextInt(4) == 0 ? "n" + random.nextInt(1 + clients.size() / 200) : ""));
      }
      for (String payee : client.payees) {
        row.accept(
            "payments",
            List.of(
                id,
                payee,
                BigDecimal.valueOf(
                    (long) Math.exp(random.nextGaussian() + (client.ring < 0 ? 10 : 11)), 2)));
      }
      if (client.known) {
        row.accept("cases", List.of(id));
      }
      if (client.ring >= 0) {
        row.accept(
            "truth-rings", List.of(id, client.ring, client.known ? 1 : 0, kindOf(client.ring)));
      }
    }
    Files.createDirectories(folder);
    for (Map.Entry<String, StringBuilder> file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey() + ".csv"), file.getValue());
    }
    return Files.writeString(folder.resolve("kith.yaml"), CONFIG);
  }

  public static void main(String[] args) throws IOException {
    new Bank(Integer.parseInt(args[1]), Integer.parseInt(args[2]), Long.parseLong(args[3]))
        .write(Paths.get(args[0]));
  }
}
