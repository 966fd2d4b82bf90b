package kith.cli.pipeline;

import com.fasterxml.jackson.databind.node.ObjectNode;
import kith.cli.folder.Results;
import kith.cli.folder.Stage;
import kith.cli.folder.StageRecord;
import kith.cli.folder.Stored;
import kith.cli.session.Version;
import kith.core.stage.Communities;
import kith.core.storage.JsonFiles;
import kith.link.counts.LinkReport;

/** Makes a run's {@code summary.json}. */
final class Summary {
  private Summary() {}

  static ObjectNode of(Results results) {
    LinkReport link = results.linkReport();
    ObjectNode summary =
        JsonFiles.MAPPER
            .createObjectNode()
            .put("format_version", StageRecord.FORMAT_VERSION)
            .put("kith_version", Version.number())
            .put("customers", link.customers())
            .put("edges", results.edges());
    if (results.memberships() != null) {
      Communities communities = results.communities();
      summary
          .put("communities", communities.count())
          .put("members", results.members())
          .put("memberships", communities.memberships())
          .put("largest", communities.largest());
    }
    summary
        .putPOJO("settings", results.settings())
        .putPOJO("rows_left_out", link.leftOutByReason());
    ObjectNode seconds = summary.putObject("stage_seconds");
    ObjectNode shuffled = summary.putObject("shuffle_bytes");
    for (Stored stored : results.stages()) {
      seconds.put(stored.stage().command(), stored.record().seconds());
      shuffled.put(stored.stage().command(), stored.record().shuffleBytes());
      summary.putPOJO(
          stored.stage().command(), stored.stage() == Stage.LINK ? link : stored.record().report());
    }
    return summary;
  }
}
