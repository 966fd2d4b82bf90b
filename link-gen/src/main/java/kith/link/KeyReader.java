package kith.link;

import java.io.IOException;
import kith.core.config.Link;
import kith.core.job.Bytes;
import kith.core.job.TextIndex;
import kith.link.table.Column;
import kith.link.table.Row;
import kith.link.table.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Turns a link's key cell into the key that is compared, or says why there is none. */
final class KeyReader {
  private final int link;
  private final Link.KeyColumn keys;
  private final Column column;
  private final Folding folding = new Folding();
  private final TextIndex ignored = new TextIndex();
  private Bytes key = new Bytes();

  KeyReader(Configuration conf, int link, Link.SharedKey spec, Row row) throws IOException {
    this.link = link;
    this.keys = spec.keys();
    this.column = row.column(keys.key());
    if (keys.ignore() != null) {
      for (String value : TextFiles.lines(conf, new Path(keys.ignore()))) {
        ignored.add(folding.fold(link, Bytes.of(value), keys.caseSensitive()));
      }
    }
  }

  /** Reads the current row. Returns null if it has a {@link #key}. */
  @Nullable LeftOut read() {
    if (column.isMissing()) {
      return LeftOut.NO_KEY;
    }
    key = folding.fold(link, column.identifier(), keys.caseSensitive());
    return ignored.size() > 0 && ignored.find(key) != TextIndex.ABSENT ? LeftOut.IGNORED_KEY : null;
  }

  /** The key behind its link's number. */
  Bytes key() {
    return key;
  }

  /** What the key's own form says of its probability. */
  double weight() {
    return 1;
  }
}
