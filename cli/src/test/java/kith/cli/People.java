package kith.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Made-up households, some of whose members have several records with the usual errors. Relatives
 * share a surname, an address and often a phone, flatmates only the address, and twins a birthday.
 * Its {@code main} writes examples/people.
 */
final class People {
  static final String HEADER = "id,first_name,last_name,born,address,phone";
  static final String FIELDS =
      "{first_name: name, last_name: name, born: date, address: address, phone: phone}";

  /** One row, and who it really is. */
  record Row(String id, int person, int household, List<String> cells) {
    String line() {
      return id + "," + String.join(",", cells);
    }
  }

  final List<Row> rows = new ArrayList<>();
  private final Random random;
  private final List<String> givenNames;
  private final List<String> surnames;

  People(int households, long seed) {
    random = new Random(seed);
    givenNames = Stream.generate(() -> word(3)).limit(300).toList();
    surnames = Stream.generate(() -> word(4)).limit(households).toList();
    for (int household = 0, person = 0; household < households; household++) {
      boolean flatmates = random.nextInt(6) == 0;
      List<String> earlier = List.of("", common(surnames), birthday(), address(), phone());
      for (int left = 1 + random.nextInt(4); left > 0; left--, person++) {
        List<String> own =
            List.of(
                common(givenNames),
                flatmates ? common(surnames) : earlier.get(1),
                random.nextInt(80) == 0 ? earlier.get(2) : birthday(),
                earlier.get(3),
                random.nextBoolean() ? earlier.get(4) : phone());
        rows.add(new Row("", person, household, own));
        for (int again = random.nextInt(4) == 0 ? 1 + random.nextInt(3) : 0; again > 0; again--) {
          rows.add(new Row("", person, household, vary(own)));
        }
        earlier = own;
      }
    }
    Collections.shuffle(rows, random);
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      rows.set(i, new Row("R" + (i + 1), row.person, row.household, row.cells));
    }
  }

  private String word(int syllables) {
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < syllables; i++) {
      word.append("bdfgklmnprstvz".charAt(random.nextInt(14)))
          .append("aeiou".charAt(random.nextInt(5)));
    }
    return Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  /** The first of a list are the most common. */
  private String common(List<String> names) {
    return names.get((int) (names.size() * Math.pow(random.nextDouble(), 2)));
  }

  private String birthday() {
    return LocalDate.of(1940, 1, 1).plusDays(random.nextInt(24_000)).toString();
  }

  private String address() {
    return (1 + random.nextInt(90)) + " " + common(surnames) + " Street";
  }

  private String phone() {
    return "0" + (700_000_000 + random.nextInt(100_000_000));
  }

  private List<String> vary(List<String> own) {
    List<String> cells = new ArrayList<>(own);
    for (int errors = random.nextInt(4); errors > 0; errors--) {
      int field = random.nextInt(cells.size());
      String cell = cells.get(field);
      switch (random.nextInt(10)) {
        case 0 -> Collections.swap(cells, 0, 1);
        case 1 -> cells.set(0, own.get(0).charAt(0) + ".");
        case 2 -> cells.set(2, own.get(2).substring(0, 4) + "-01-01");
        case 3 -> cells.set(3, address());
        case 4 -> cells.set(4, phone());
        case 5 -> cells.set(3, own.get(3).replace("Street", "St.").toUpperCase(Locale.ROOT));
        case 6 -> cells.set(field, "");
        default ->
            cells.set(
                field,
                cell.length() < 4
                    ? cell
                    : cell.substring(0, 2) + cell.charAt(3) + cell.charAt(2) + cell.substring(4));
      }
    }
    return cells;
  }

  String table() {
    return rows.stream().map(Row::line).collect(joining("\n", HEADER + "\n", "\n"));
  }

  public static void main(String[] args) throws IOException {
    People people = new People(280, 1);
    Path folder = Files.createDirectories(Paths.get(args[0]));
    Files.writeString(folder.resolve("people.csv"), people.table());
    Files.writeString(
        folder.resolve("truth.csv"),
        people.rows.stream()
            .map(row -> row.id + "," + row.person)
            .collect(joining("\n", "customer,person\n", "\n")));
  }
}
