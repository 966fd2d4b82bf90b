package kith.link.match;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kith.core.InputException;
import kith.core.storage.JsonFiles;
import kith.core.storage.Locations;
import kith.link.match.model.MatchModel;
import kith.link.model.Matching;
import kith.table.file.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The models of a run, by the names of their matchings, as a later run can take them. */
public record ModelFile(Map<String, MatchModel> models) {
  public static final String NAME = "match-model.json";

  /** The model for these fields: the one of the same name if it fits, else any that does. */
  static MatchModel read(Configuration conf, Path file, Matching matching) throws IOException {
    String place = Locations.show(file);
    Map<String, MatchModel> models;
    try {
      models =
          JsonFiles.MAPPER
              .readerFor(ModelFile.class)
              .with(
                  DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                  DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
              .<ModelFile>readValue(String.join("\n", TextFiles.lines(conf, file)))
              .models;
      models.values().forEach(MatchModel::check);
    } catch (JacksonException | IllegalArgumentException | NullPointerException e) {
      throw new InputException(place + " is not a " + NAME + " as Kith writes it");
    }
    List<String> wanted =
        matching.fields().entrySet().stream()
            .map(field -> field.getKey() + ": " + field.getValue().label())
            .toList();
    return Stream.concat(Stream.ofNullable(models.get(matching.name())), models.values().stream())
        .filter(model -> fieldsOf(model).equals(wanted))
        .findFirst()
        .orElseThrow(() ->
            new InputException(
                place
                    + " has no model for the fields of '"
                    + matching.name()
                    + "', in their order; it has "
                    + Collections2.transform(models.values(), ModelFile::fieldsOf)));
  }

  private static List<String> fieldsOf(MatchModel model) {
    return Lists.transform(model.fields(), field -> field.name() + ": " + field.kind().label());
  }
}
