package kith.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import kith.link.config.ConfigReader;
import kith.link.config.Selection;
import kith.link.counts.LinkReport;
import kith.mapreduce.Jobs;
import kith.mapreduce.testing.LocalJobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Febrl's public test file. {@code -Dkith.data=FOLDER} says where it is. */
@org.junit.jupiter.api.condition.EnabledIfSystemProperty(named = "kith.data", matches = ".+")
class FebrlTest {
  private final Path data = Paths.get(System.getProperty("kith.data", ""));

  @Test
  void febrlLinksAsItIs(@TempDir Path folder) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("kith.yaml"),
            "tables: {t: '"
                + data.toAbsolutePath()
                + "/febrl/dataset3.csv'}\ncustomers: {table: t, id: rec_id}\nlinks: {ssn: {table: t, key: soc_sec_id}}");
    Jobs jobs = LocalJobs.in(folder);
    LinkReport report =
        new LinkStage(
                jobs.conf(),
                ConfigReader.read(jobs.conf(), LocalJobs.path(config), null, Selection.ALL))
            .run(jobs, jobs.newScratchFolder());
    Multiset<String> numbers =
        HashMultiset.create(
            Lists.transform(
                Files.readAllLines(data.resolve("febrl/dataset3.csv")),
                line -> line.substring(line.lastIndexOf(','))));
    assertThat(report.customers()).isEqualTo(5000);
    assertThat(report.edges())
        .isEqualTo(
            numbers.entrySet().stream()
                .mapToLong(entry -> entry.getCount() * (entry.getCount() - 1L) / 2)
                .sum());
  }
}
