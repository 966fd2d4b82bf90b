package kith.report;

import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.LongStream;
import kith.core.avro.ChangeRow;
import kith.core.stage.Communities;
import kith.core.stage.Profiles;
import kith.link.counts.LinkReport;
import kith.profile.ProfileStage;
import kith.profile.digest.Picture;
import kith.profile.digest.ShownCommunity;
import kith.profile.history.CommunityNews;
import kith.profile.rings.Ring;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Gathers what a run's report shows. */
public final class ReportPage {
  public static final String FILE = "report.html";

  /** With the chart library, this keeps a page under 10 MB. */
  private static final int MAX_DETAIL_BYTES = 7_500_000;

  /**
   * A community this large swallows the network if it has this share of the customers or the
   * members.
   */
  private static final int GIANT_SIZE = 100;

  private static final double GIANT_OF_CUSTOMERS = 0.1;
  private static final double GIANT_OF_MEMBERS = 0.5;

  /** So many of the communities that have ended are listed. */
  private static final int ENDED = 200;

  private ReportPage() {}

  public static void writeRun(
      Configuration conf,
      Headline run,
      LinkReport link,
      Communities communities,
      ProfileStage.Outcome profile,
      Profiles files,
      Path file)
      throws IOException {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("run", run);
    data.put("link", link);
    data.put("distributions", List.of(Distributions.of(communities, run.profile())));
    data.put(
        "giant",
        communities.largest()
            >= Math.max(
                GIANT_SIZE,
                Math.min(GIANT_OF_CUSTOMERS * link.customers(), GIANT_OF_MEMBERS * run.members())));
    data.put("communities", fit(profile.details()));
    data.put("rings", Lists.transform(profile.rings(), ShownRing::of));
    data.put(
        "news", run.profile().changes() == null ? Map.of() : news(conf, files, profile.details()));
    Page.RUN.write(data, conf, file);
  }

  /** A ring without the ids of its members, which may be person codes. */
  private record ShownRing(
      int id,
      @Nullable Integer previousSize,
      double score,
      int size,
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
          ring.members().size(),
          ring.knownCases(),
          ring.reasons(),
          ring.totals(),
          ring.members().stream().map(member -> Picture.name(member.label())).sorted().toList());
    }
  }

  /** As many as fit. The smallest communities without a known case or lead go first. */
  private static List<RawValue> fit(List<ShownCommunity> details) {
    List<RawValue> kept = new ArrayList<>();
    long bytes = 0;
    for (ShownCommunity detail :
        ImmutableList.sortedCopyOf(
            Comparator.comparing((ShownCommunity each) -> each.rank() > 1 && !each.hasNamedLead())
                .thenComparingDouble(
                    each -> each.rank() == 1 ? Double.NEGATIVE_INFINITY : -each.surprise()),
            details)) {
      String json = Page.embeddable(detail.json());
      bytes += com.google.common.base.Utf8.encodedLength(json);
      if (bytes <= MAX_DETAIL_BYTES) {
        kept.add(new RawValue(json));
      }
    }
    return kept;
  }

  /** By id: of the communities in the page, and of the first that have ended. */
  private static Map<Long, String> news(
      Configuration conf, Profiles files, List<ShownCommunity> details) throws IOException {
    Map<Long, CommunityNews> news = new TreeMap<>();
    details.forEach(detail -> news.put(detail.id(), new CommunityNews(detail.id())));
    files
        .files()
        .readAll(
            conf,
            Profiles.CHANGES,
            new ChangeRow(),
            row -> {
              if (CommunityNews.isEnd(row) && news.size() < details.size() + ENDED) {
                news.put(row.getPrevious(), new CommunityNews(row.getPrevious()));
              }
              LongStream.of(row.getCommunity(), row.getPrevious())
                  .distinct()
                  .mapToObj(news::get)
                  .filter(Objects::nonNull)
                  .forEach(own -> own.add(row));
            });
    return Maps.transformValues(news, CommunityNews::toString);
  }
}
