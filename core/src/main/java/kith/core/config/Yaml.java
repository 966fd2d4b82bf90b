package kith.core.config;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import kith.core.InputException;
import kith.core.storage.Locations;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Parses a config file, within limits. */
public final class Yaml {
  static final int MAX_BYTES = 1 << 20;
  static final int MAX_NESTING = 20;

  private Yaml() {}

  public static Section read(FileSystem fs, Path file) throws IOException {
    String name = Locations.show(file);
    byte[] bytes;
    try (InputStream in = fs.open(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (FileNotFoundException e) {
      throw new InputException(
          "cannot read the config " + name + ": " + Locations.whyUnreadable(fs, file));
    }
    if (bytes.length > MAX_BYTES) {
      throw new InputException(name + " is over the limit of 1 MB for a config; is it a table?");
    }
    LoadSettings settings = LoadSettings.builder().build();
    try {
      // The composer recurses, so the depth is checked first.
      int depth = 0;
      for (Event event : new Parse(settings).parseInputStream(new ByteArrayInputStream(bytes))) {
        if (event instanceof CollectionEndEvent) {
          depth--;
        } else if (event instanceof CollectionStartEvent && ++depth > MAX_NESTING) {
          throw new InputException(
              name + " is nested over the limit of " + MAX_NESTING + " levels");
        }
      }
      return new Section(
          name,
          new Compose(settings)
              .composeInputStream(new ByteArrayInputStream(bytes))
              .orElseThrow(() -> new InputException(name + " is empty")));
    } catch (MarkedYamlEngineException e) {
      String line = e.getProblemMark().map(mark -> ", line " + (mark.getLine() + 1)).orElse("");
      throw new InputException(name + line + ": not valid YAML: " + e.getProblem());
    } catch (YamlEngineException e) {
      throw new InputException(name + " is not YAML in UTF-8: " + e.getMessage());
    }
  }
}
