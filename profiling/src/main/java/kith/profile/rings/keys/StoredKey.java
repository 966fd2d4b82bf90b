package kith.profile.rings.keys;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.storage.AvroFiles;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.block.OnlyTag;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Spool;
import kith.profile.rings.model.SharedKey;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A {@link SharedKey} in the spool that two later jobs read. */
public final class StoredKey extends WireRecord {
  private final Bytes text = new Bytes();
  private @Nullable SharedKey key;

  private StoredKey(Buckets buckets) {
    super(buckets.records(OnlyTag.RECORD));
  }

  public static void readAll(Configuration conf, Spool spool, AvroFiles.Visitor<SharedKey> visitor)
      throws IOException {
    try (Spool.Reader in = spool.open(conf)) {
      for (StoredKey stored = new StoredKey(in.asOneBucket()); stored.next(); ) {
        visitor.visit(requireNonNull(stored.key));
      }
    }
  }

  static void send(Shuffle out, SharedKey key) throws IOException {
    Packer packer =
        out.to(0, OnlyTag.RECORD)
            .putSmall(key.link())
            .putText(Bytes.of(key.label()))
            .putSmalls(key.holders());
    key.caseNames().forEach(name -> packer.putText(Bytes.of(name)));
    packer.putSmall(key.circles().size());
    key.circles().forEach(circle -> packer.putSmall(circle.link()).putSmalls(circle.roots()));
    packer
        .putSmalls(Objects.requireNonNullElse(key.cleared(), new int[0]))
        .putSmall(key.contexts().size());
    key.contexts().forEach(context -> packer.putSmall(context.link()).putSmall(context.holders()));
    packer.putSmalls(key.echoes());
  }

  @Override
  protected void read(Unpacker in) {
    int link = in.getSmall();
    String label = in.getText(text).toString();
    int[] holders = in.getSmalls();
    List<String> caseNames = new ArrayList<>(holders.length);
    while (caseNames.size() < holders.length) {
      caseNames.add(in.getText(text).length() == 0 ? "" : text.toString());
    }
    List<SharedKey.Circle> circles = new ArrayList<>();
    for (int left = in.getSmall(); left > 0; left--) {
      circles.add(new SharedKey.Circle(in.getSmall(), in.getSmalls()));
    }
    int[] cleared = in.getSmalls();
    List<SharedKey.Context> contexts = new ArrayList<>();
    for (int left = in.getSmall(); left > 0; left--) {
      contexts.add(new SharedKey.Context(in.getSmall(), in.getSmall()));
    }
    key =
        new SharedKey(
            link,
            label,
            holders,
            caseNames,
            circles,
            cleared.length == 0 ? null : cleared,
            contexts,
            in.getSmalls());
  }
}
