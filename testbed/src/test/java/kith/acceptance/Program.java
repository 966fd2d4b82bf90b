package kith.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A process that a test started, with all its output in one file. */
final class Program implements AutoCloseable {
  static final Path ROOT = Paths.get("..").toAbsolutePath().normalize();
  static final Path EXAMPLE = ROOT.resolve("examples/insurer/kith.yaml");
  static final Path PEOPLE = ROOT.resolve("examples/people/kith.yaml");
  static final Path JAR = ROOT.resolve("cli/target/kith.jar");
  static final String JAVA = System.getProperty("java.home") + "/bin/java";

  private static final Duration PATIENCE =
      Duration.ofMinutes(System.getProperty("kith.large") == null ? 12 : 60);

  private final Process process;
  private final Path output;

  Program(ProcessBuilder builder) throws IOException {
    output = Files.createTempFile(Paths.get("target"), "program", ".log");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
  }

  /** Strings are cut at spaces; other words, such as paths, stay whole. */
  static ProcessBuilder command(Object... words) {
    return new ProcessBuilder(
        Arrays.stream(words)
            .flatMap(word ->
                word instanceof Object[] more
                    ? command(more).command().stream()
                    : word instanceof String text
                        ? Splitter.on(' ').omitEmptyStrings().splitToList(text).stream()
                        : Stream.of(word.toString()))
            .toList());
  }

  /** Kith on this machine. */
  static Program kith(Object... args) throws IOException {
    return new Program(command(ROOT.resolve("scripts/kith"), args));
  }

  /** The same with this heap, and a minute of processor time. */
  static Program capped(Path scratch, String heap, Object... args) throws IOException {
    Path capped = Files.writeString(scratch.resolve("capped"), "ulimit -t 60; exec \"$@\"");
    ProcessBuilder command = command("bash", capped, ROOT.resolve("scripts/kith"), args);
    command.environment().put("KITH_OPTS", "-Xmx" + heap);
    return new Program(command);
  }

  String output() throws IOException {
    return Files.readString(output);
  }

  /** Waits for the exit, which must have this status, and returns the output. */
  @CanIgnoreReturnValue
  String exits(int status) throws Exception {
    assertThat(status()).as(output()).isEqualTo(status);
    return output();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Waits for the exit. */
  int status() throws Exception {
    await("the exit", () -> !process.isAlive());
    return process.exitValue();
  }

  /** Waits for something that must happen while the program runs. */
  void reaches(String what, Callable<Boolean> condition) throws Exception {
    await(
        what,
        () -> {
          assertThat(process.isAlive()).as("running until %s: %s", what, output()).isTrue();
          return condition.call();
        });
  }

  void prints(String text) throws Exception {
    reaches(text, () -> output().contains(text));
  }

  /** Asks this program, which must be {@code kith serve}. With a form it posts. */
  String ask(String request, String form) throws Exception {
    prints("?token=");
    URI address =
        URI.create(
            output().lines().filter(line -> line.contains("?token=")).findFirst().orElseThrow());
    URLConnection connection =
        address
            .resolve("/api/" + request + "&" + address.getQuery())
            .toURL()
            .openConnection(Proxy.NO_PROXY);
    if (!form.isEmpty()) {
      connection.setDoOutput(true);
      connection.getOutputStream().write(form.getBytes(UTF_8));
    }
    return new String(connection.getInputStream().readAllBytes(), UTF_8);
  }

  /** The JVM runs the same hooks for this signal as for Ctrl-C. */
  void terminate() {
    process.destroy();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    Stopwatch watch = Stopwatch.createStarted();
    while (!condition.call()) {
      assertThat(watch.elapsed()).as("the wait for " + what).isLessThan(PATIENCE);
      Thread.sleep(20);
    }
  }
}
