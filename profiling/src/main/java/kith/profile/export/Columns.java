package kith.profile.export;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import kith.core.avro.MemberProfile;
import kith.core.stage.Profiles;
import org.apache.avro.Schema;

/** What an export says of each customer, and where each group of columns starts. */
final class Columns {
  /** A row of members.csv has these to say. */
  static final ImmutableList<Schema.Field> OF_MEMBERS =
      MemberProfile.getClassSchema().getFields().stream()
          .filter(field -> field.pos() > 0 && !field.name().equals("flagged"))
          .collect(toImmutableList());

  final List<Column> all = new ArrayList<>();
  final int flagged;
  final int leadScore;
  final int ring;

  /** The attributes follow the measures. */
  final int measures;

  /** {@code type} is as GraphML and Neo4j both spell it. */
  record Column(String name, String type) {}

  Columns(Export export) {
    Profiles profiles = export.profiles();
    if (profiles != null) {
      OF_MEMBERS.forEach(field -> all.add(new Column(field.name(), field.schema().getName())));
    }
    flagged = all.size();
    all.add(new Column("flagged", "boolean"));
    leadScore = all.size();
    ring = leadScore + 1;
    if (profiles != null && !profiles.files().parts(Profiles.LEADS).isEmpty()) {
      Collections.addAll(
          all,
          new Column("lead_score", "double"),
          new Column("ring", "int"),
          new Column("ring_score", "double"));
    }
    measures = all.size();
    export
        .network()
        .measures()
        .forEach(measure -> all.add(new Column("measure_" + measure.name(), "double")));
    export
        .network()
        .attributes()
        .forEach(trait -> all.add(new Column("attribute_" + trait.name(), "string")));
  }
}
