package kith.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kith.core.Masking;
import kith.core.stage.Communities;
import kith.core.storage.JsonFiles;
import kith.link.counts.LinkReport;
import kith.profile.ProfileStage;
import kith.profile.digest.CommunityDetail;
import kith.profile.rings.Ring;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes the pages that people read: one file each, which needs no network. */
public final class ReportPage {
  public static final String FILE = "report.html";

  private static final String CHARTS =
      "META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

  /** With the chart library, this keeps a page under 10 MB. */
  private static final int MAX_DETAIL_BYTES = 7_500_000;

  private static final int ID_LENGTH = 60;

  /**
   * A community this large swallows the network if it has this share of the customers or the
   * members.
   */
  private static final int GIANT_SIZE = 100;

  private static final double GIANT_OF_CUSTOMERS = 0.1;
  private static final double GIANT_OF_MEMBERS = 0.5;

  private static final ObjectWriter JSON =
      JsonFiles.MAPPER.writer().without(SerializationFeature.INDENT_OUTPUT);

  private ReportPage() {}

  /**
   * What a run's page shows of the stages before profiling.
   *
   * @param figures the headline numbers, by their names
   * @param members the customers who are in any community
   */
  public record Run(
      Map<String, Object> figures,
      Map<String, Object> settings,
      LinkReport link,
      Communities communities,
      long members) {}

  public static void writeRun(Configuration conf, Run run, ProfileStage.Outcome profile, Path file)
      throws IOException {
    LinkReport link = run.link();
    Communities communities = run.communities();
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("figures", run.figures());
    data.put("settings", run.settings());
    data.put("link", link);
    data.put("profile", profile.report());
    data.put("distributions", List.of(Distributions.of(communities, profile.report())));
    data.put(
        "giant",
        communities.largest()
            >= Math.max(
                GIANT_SIZE,
                Math.min(GIANT_OF_CUSTOMERS * link.customers(), GIANT_OF_MEMBERS * run.members())));
    data.put("communities", fit(profile.details()));
    data.put("rings", Lists.transform(profile.rings(), ShownRing::of));
    write(conf, "run", data, file);
  }

  /** A ring without the ids of its members, which may be person codes. */
  private record ShownRing(
      int id,
      @Nullable Integer previousSize,
      double score,
      int flagged,
      String reasons,
      List<String> totals,
      List<String> members) {
    static ShownRing of(Ring.Listed listed) {
      Ring ring = listed.ring();
      return new ShownRing(
          listed.id(),
          listed.previousSize(),
          ring.score(),
          ring.knownCases(),
          ring.reasons(),
          ring.totals(),
          ring.members().stream()
              .map(member -> Masking.shorten(member.label(), ID_LENGTH))
              .sorted()
              .toList());
    }
  }

  /** As many as fit, serialised. The smallest communities without a known case go first. */
  private static List<RawValue> fit(List<CommunityDetail> details) throws IOException {
    List<RawValue> kept = new ArrayList<>();
    long bytes = 0;
    for (CommunityDetail detail :
        ImmutableList.sortedCopyOf(
            Comparator.comparing(each -> each.rank() > 1 && each.flagged() == 0), details)) {
      String json = escape(JSON.writeValueAsString(detail));
      bytes += com.google.common.base.Utf8.encodedLength(json);
      if (bytes <= MAX_DETAIL_BYTES) {
        kept.add(new RawValue(json));
      }
    }
    return kept;
  }

  public static void writeComparison(
      Configuration conf,
      List<String> names,
      List<List<List<Object>>> tables,
      List<Distributions> distributions,
      Path file)
      throws IOException {
    write(
        conf,
        "comparison",
        ImmutableMap.of("names", names, "tables", tables, "distributions", distributions),
        file);
  }

  /**
   * The data is the only thing of the user's in a page, and its scripts put it there only as text.
   */
  private static void write(Configuration conf, String kind, Object data, Path file)
      throws IOException {
    try (OutputStream out = new BufferedOutputStream(file.getFileSystem(conf).create(file))) {
      for (String part : List.of("head.html", kind + ".html")) {
        copy("kith/report/" + part, out);
      }
      out.write(
          ("<script type=\"application/json\" id=\"data\">"
                  + escape(JSON.writeValueAsString(data))
                  + "</script>\n")
              .getBytes(UTF_8));
      for (String script :
          List.of(CHARTS, "kith/report/common.js", "kith/report/" + kind + ".js")) {
        out.write("<script>\n".getBytes(UTF_8));
        copy(script, out);
        out.write("\n</script>\n".getBytes(UTF_8));
      }
    }
  }

  /** Without a "less than" sign, no text can end the element that holds it. */
  private static String escape(String json) {
    return json.replace("<", "\\u003c");
  }

  private static void copy(String resource, OutputStream out) throws IOException {
    Resources.copy(
        requireNonNull(ReportPage.class.getClassLoader().getResource(resource), resource), out);
  }
}
