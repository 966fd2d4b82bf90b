package kith.report;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import kith.core.storage.JsonFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The pages that people read. Each is one file, which needs no other. */
public enum Page {
  RUN(true, "picture", "views"),
  COMPARISON(true),
  EXPLORER(false, "picture", "views", "verdicts", "desk"),
  CASE(false, "picture", "views");

  private static final String CHARTS = "META-INF/resources/webjars/echarts/5.5.0/echarts.min.js";
  private static final String OWN = "kith/report/";

  private final ImmutableList<String> scripts;

  Page(boolean hasCharts, String... shared) {
    scripts =
        Stream.of(
                hasCharts ? List.of(CHARTS) : List.<String>of(),
                List.of(OWN + "common.js"),
                hasCharts ? List.of(OWN + "charts.js") : List.<String>of(),
                Lists.transform(List.of(shared), script -> OWN + script + ".js"),
                List.of(file(".js")))
            .flatMap(List::stream)
            .collect(toImmutableList());
  }

  private String file(String ending) {
    return OWN + Ascii.toLowerCase(name()) + ending;
  }

  /**
   * The data is the only thing of the user's in a page, and its scripts put it there only as text.
   */
  public void write(Object data, OutputStream out) throws IOException {
    String policy =
        "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
            + (this == EXPLORER ? "; connect-src 'self'" : "");
    out.write(
        (read(OWN + "head.html")
                + "<meta http-equiv=\"Content-Security-Policy\" content=\""
                + policy
                + "\">\n<style>\n"
                + read(OWN + "kith.css")
                + "</style>\n"
                + read(file(".html"))
                + "<script type=\"application/json\" id=\"data\">"
                + embeddable(JsonFiles.ONE_LINE.writeValueAsString(data))
                + "</script>\n")
            .getBytes(UTF_8));
    for (String script : scripts) {
      out.write(("<script>\n" + read(script) + "\n</script>\n").getBytes(UTF_8));
    }
  }

  public void write(Object data, Configuration conf, Path file) throws IOException {
    try (OutputStream out = file.getFileSystem(conf).create(file)) {
      write(data, out);
    }
  }

  /** Without a "less than" sign, no text can end the element that holds it. */
  static String embeddable(String json) {
    return json.replace("<", "\\u003c");
  }

  private static String read(String resource) throws IOException {
    return Resources.toString(
        requireNonNull(Page.class.getClassLoader().getResource(resource), resource), UTF_8);
  }
}
