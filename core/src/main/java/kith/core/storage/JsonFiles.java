package kith.core.storage;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Small records as JSON files, with snake_case names. */
public final class JsonFiles {
  public static final ObjectMapper MAPPER =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(SerializationFeature.INDENT_OUTPUT);

  public static final ObjectWriter ONE_LINE =
      MAPPER.writer().without(SerializationFeature.INDENT_OUTPUT);

  private JsonFiles() {}

  public static void write(Configuration conf, Path file, Object value) throws IOException {
    try (OutputStream out = file.getFileSystem(conf).create(file)) {
      out.write(MAPPER.writeValueAsBytes(value));
      out.write('\n');
    }
  }

  public static <T> T read(Configuration conf, Path file, Class<T> type) throws IOException {
    try (InputStream in = file.getFileSystem(conf).open(file)) {
      return MAPPER.readValue(in, type);
    }
  }
}
