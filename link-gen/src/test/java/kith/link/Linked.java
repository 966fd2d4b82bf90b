package kith.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import kith.core.avro.Edge;
import kith.core.network.Groups;
import kith.core.stage.Network;
import kith.core.storage.StageFiles;
import kith.link.config.ConfigReader;
import kith.link.config.Selection;
import kith.link.counts.LinkReport;
import kith.mapreduce.Jobs;
import kith.mapreduce.testing.LocalJobs;
import org.apache.hadoop.conf.Configuration;

/** The result of linking some files, with every edge listed. */
record Linked(
    LinkReport report,
    Set<String> customers,
    Map<String, Double> edges,
    java.nio.file.Path folder) {
  /**
   * Writes files, given as name and content in turn, and links the {@code kith.yaml} among them.
   */
  static Linked files(java.nio.file.Path folder, Selection selection, String... files)
      throws IOException {
    for (int i = 0; i < files.length; i += 2) {
      Files.createDirectories(folder.resolve(files[i]).getParent());
      Files.writeString(folder.resolve(files[i]), files[i + 1]);
    }
    return config(folder.resolve("kith.yaml"), selection);
  }

  static Linked files(java.nio.file.Path folder, String... files) throws IOException {
    return files(folder, Selection.ALL, files);
  }

  static Linked config(java.nio.file.Path config, Selection selection, String... settings)
      throws IOException {
    Jobs jobs = LocalJobs.in(config.resolveSibling("_work"), settings);
    Configuration conf = jobs.conf();
    java.nio.file.Path folder = Files.createTempDirectory(config.getParent(), "_network");
    LinkReport report =
        new LinkStage(conf, ConfigReader.read(conf, LocalJobs.path(config), null, selection))
            .run(jobs, LocalJobs.path(folder));
    Network network = report.network(StageFiles.seal(conf, LocalJobs.path(folder)));
    List<String> ids = new ArrayList<>();
    IntArrayList groupOf = new IntArrayList();
    for (int part = 0; part < network.parts().count(); part++) {
      network.readCustomers(conf, part, (customer, id, label) -> ids.add(id.toString()));
      groupOf.addElements(groupOf.size(), network.readGroupMembers(conf, part));
    }
    Map<String, Double> edges = new TreeMap<>();
    Groups.Neighbours neighbours = network.readGroups(conf).new Neighbours();
    for (int a = 0; a < ids.size(); a++) {
      for (int b = 0; b < a && groupOf.getInt(a) != Groups.NONE; b++) {
        if (b == 0) {
          neighbours.load(groupOf.getInt(a));
        }
        if (groupOf.getInt(b) != Groups.NONE && neighbours.probability(groupOf.getInt(b)) > 0) {
          edges.put(pair(ids.get(a), ids.get(b)), neighbours.probability(groupOf.getInt(b)));
        }
      }
    }
    for (int part = 0; part < network.parts().count(); part++) {
      // Avro's own decoder, which Kith's must agree with.
      Deque<Edge> quickly = new ArrayDeque<>();
      network.readEdges(conf, part, edge -> quickly.add(edge.toEdge()));
      network
          .files()
          .read(
              conf,
              Network.EDGES,
              part,
              new Edge(),
              edge -> {
                assertThat(quickly.remove()).isEqualTo(edge);
                Double ofGroups =
                    edges.put(
                        pair(ids.get(edge.getCustomer()), ids.get(edge.getOther())),
                        edge.getProbability());
                assertThat(edge.getGroupProbability())
                    .isEqualTo(Objects.requireNonNullElse(ofGroups, 0.0));
              });
    }
    assertThat(report.edges()).isEqualTo(edges.size());
    assertThat(ids).doesNotHaveDuplicates().hasSize((int) report.customers());
    return new Linked(report, new TreeSet<>(ids), edges, folder);
  }

  static String pair(String a, String b) {
    return a.compareTo(b) < 0 ? a + "-" + b : b + "-" + a;
  }

  void assertEdges(Map<String, Double> expected) {
    assertThat(edges.keySet()).isEqualTo(expected.keySet());
    expected.forEach((pair, p) -> assertThat(edges.get(pair)).as(pair).isCloseTo(p, within(1e-9)));
  }
}
