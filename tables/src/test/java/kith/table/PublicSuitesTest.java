package kith.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kith.core.storage.JsonFiles;
import org.junit.jupiter.api.Test;

/**
 * Public test files, which are not part of the project. {@code -Dkith.data=FOLDER} says where they
 * are.
 */
@org.junit.jupiter.api.condition.EnabledIfSystemProperty(named = "kith.data", matches = ".+")
class PublicSuitesTest {
  private final Path data = Paths.get(System.getProperty("kith.data", ""));

  private static void assertReadsAs(Path file, Iterable<JsonNode> expected) throws IOException {
    String[] columns =
        Sample.of(Read.CONF, Read.table(file, "UTF-8", 0), false).names().toArray(String[]::new);
    List<List<String>> rows = Read.rows(file, columns);
    assertThat(rows).as(file.toString()).hasSameSizeAs(expected);
    for (int i = 0; i < rows.size(); i++) {
      JsonNode row = Iterables.get(expected, i);
      assertThat(columns)
          .containsAll(Lists.newArrayList(Iterators.transform(row.fieldNames(), String::strip)));
      Map<String, String> cells = new HashMap<>();
      row.properties()
          .forEach(cell -> cells.put(cell.getKey().strip(), cell.getValue().asText().strip()));
      assertThat(rows.get(i))
          .as(file.toString())
          .isEqualTo(Arrays.stream(columns).map(column -> cells.getOrDefault(column, "")).toList());
    }
  }

  private List<Path> csvFiles(String folder) throws IOException {
    try (Stream<Path> files = Files.list(data.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(".csv")).toList();
    }
  }

  private static JsonNode json(Path folder, Path csv) throws IOException {
    return JsonFiles.MAPPER.readTree(
        folder.resolve(csv.getFileName().toString().replace(".csv", ".json")).toFile());
  }

  @Test
  void csvSpectrum() throws IOException {
    assertThat(csvFiles("csv-spectrum/csvs")).hasSize(11);
    for (Path file : csvFiles("csv-spectrum/csvs")) {
      assertReadsAs(file, json(data.resolve("csv-spectrum/json"), file));
    }
  }

  @Test
  void w3cCsvOnTheWeb() throws IOException {
    assertThat(csvFiles("w3c-csvw")).hasSize(7);
    for (Path file : csvFiles("w3c-csvw")) {
      assertReadsAs(
          file,
          Iterables.transform(
              json(file.getParent(), file).at("/tables/0/row"), row -> row.at("/describes/0")));
    }
  }
}
