package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kith.cli.session.RunLog;
import kith.core.storage.JsonFiles;
import org.apache.hadoop.conf.Configuration;

/** One call of the command line in this JVM. */
record Cli(int status, String out, String err) {
  static final java.nio.file.Path EXAMPLE =
      Paths.get("../examples/insurer/kith.yaml").toAbsolutePath().normalize();

  static Cli call(Object... args) {
    RunLog.silenceConsole();
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words =
        Arrays.stream(args)
            .flatMap(arg ->
                arg instanceof String text
                    ? Splitter.on(' ').omitEmptyStrings().splitToStream(text)
                    : Stream.of(arg.toString()))
            .toArray(String[]::new);
    int status =
        Kith.execute(new Configuration(), new PrintWriter(out), new PrintWriter(err), words);
    return new Cli(status, out.toString(), err.toString());
  }

  /** Strings are cut at spaces; other arguments, such as paths, stay whole. */
  @CanIgnoreReturnValue
  static Cli succeed(Object... args) {
    Cli call = call(args);
    assertThat(call.status).as(call.err).isZero();
    return call;
  }

  /** Expects exit status 2 and one line before any job, and returns that line. */
  static String refusal(Object... args) {
    Cli call = call(args);
    assertThat(call.status).as(call.err).isEqualTo(2);
    assertThat(call.err).startsWith("kith: ").hasLineCount(1);
    return call.err;
  }

  /** Expects exit status 2, before or in a job, and returns the message. */
  static String failure(Object... args) {
    Cli call = call(args);
    assertThat(call.status).as(call.err).isEqualTo(2);
    return call.err.substring(call.err.indexOf("kith: "));
  }

  static List<Map<String, String>> rows(java.nio.file.Path file) throws IOException {
    try (CsvReader<NamedCsvRecord> reader = CsvReader.builder().ofNamedCsvRecord(file)) {
      return reader.stream().map(NamedCsvRecord::getFieldsAsMap).toList();
    }
  }

  static JsonNode summary(java.nio.file.Path run) throws IOException {
    return JsonFiles.MAPPER.readTree(run.resolve("summary.json").toFile());
  }

  static void assertSameResult(java.nio.file.Path run, java.nio.file.Path expected) {
    for (String file : List.of("members.csv", "communities.csv", "records.csv")) {
      assertThat(run.resolve(file)).hasSameBinaryContentAs(expected.resolve(file));
    }
    for (String file : List.of("rings.csv", "ring-members.csv", "leads.csv")) {
      if (Files.exists(expected.resolve(file))) {
        assertThat(run.resolve(file)).hasSameBinaryContentAs(expected.resolve(file));
      }
    }
    assertThat(run.resolve("_SUCCESS")).exists();
  }

  /** Copies the example into a folder, and returns its config. */
  static java.nio.file.Path copyExample(java.nio.file.Path folder) throws IOException {
    org.apache.commons.io.FileUtils.copyDirectory(EXAMPLE.getParent().toFile(), folder.toFile());
    return folder.resolve("kith.yaml");
  }
}
