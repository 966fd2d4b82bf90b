package kith.profile.rings;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import kith.core.measure.Measure;
import kith.core.measure.Tally;
import kith.core.measure.Totals;
import kith.mapreduce.graph.Vertex;
import kith.profile.rings.model.Rarity;
import kith.profile.rings.model.Tie;
import org.jspecify.annotations.Nullable;

/**
 * A customer who shares a key with strangers.
 *
 * @param label the name that people may see
 * @param group that of its big keys
 * @param ties those of which it is the first holder
 */
record Suspect(
    int number, String id, String label, boolean known, int group, Totals totals, List<Tie> ties) {
  /** A tie on its way to its first holder. */
  static void write(Packer out, Tie tie) {
    out.putSmalls(tie.links())
        .putText(Bytes.of(tie.name()))
        .putSmalls(tie.holders())
        .putSmalls(tie.households())
        .putLong(tie.odds().alike())
        .putLong(tie.odds().keys())
        .putDouble(tie.odds().share())
        .putDouble(tie.odds().pool())
        .putDouble(tie.surprise())
        .putFlag(tie.combination());
  }

  static Tie read(Unpacker in) {
    return new Tie(
        in.getSmalls(),
        in.getText(new Bytes()).toString(),
        in.getSmalls(),
        in.getSmalls(),
        new Rarity.Odds(in.getLong(), in.getLong(), in.getDouble(), in.getDouble()),
        in.getDouble(),
        in.getFlag());
  }

  static Suspect of(Vertex vertex, List<Measure> measures) {
    Payload payload = new Payload(vertex, measures);
    payload.next();
    return requireNonNull(payload.suspect);
  }

  Vertex toVertex(int[] neighbours, int measures) {
    Packer out =
        new Packer()
            .putText(Bytes.of(id))
            .putText(Bytes.of(label))
            .putFlag(known)
            .putSmall(group + 1);
    for (int measure = 0; measure < measures; measure++) {
      out.putText(Bytes.of(Objects.toString(totals.tally(measure), "")));
    }
    out.putSmall(ties.size());
    ties.forEach(tie -> write(out, tie));
    return new Vertex(number, neighbours, out.toArray());
  }

  private static final class Payload extends WireRecord {
    private final int number;
    private final List<Measure> measures;
    private @Nullable Suspect suspect;

    Payload(Vertex vertex, List<Measure> measures) {
      super(Unpacker.of(List.of(vertex.payload())));
      this.number = vertex.number();
      this.measures = measures;
    }

    @Override
    protected void read(Unpacker in) {
      Bytes text = new Bytes();
      suspect =
          new Suspect(
              number,
              in.getText(text).toString(),
              in.getText(text).toString(),
              in.getFlag(),
              in.getSmall() - 1,
              new Totals(measures),
              new ArrayList<>());
      for (int measure = 0; measure < measures.size(); measure++) {
        if (in.getText(text).length() > 0) {
          suspect.totals.add(measure, Tally.parse(text.toString()));
        }
      }
      for (int left = in.getSmall(); left > 0; left--) {
        suspect.ties.add(Suspect.read(in));
      }
    }
  }
}
