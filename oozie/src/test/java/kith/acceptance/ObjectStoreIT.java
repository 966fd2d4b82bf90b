package kith.acceptance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code hadoop jar} in local mode, with S3A and a real S3 server on loopback. */
class ObjectStoreIT {
  @TempDir static java.nio.file.Path folder;
  private static Program server;
  private static String options;
  private static String endpoint;

  @BeforeAll
  static void start() throws Exception {
    Assumptions.assumeTrue(
        org.apache.hadoop.util.VersionInfo.getVersion().startsWith("3.3."),
        "a later S3A needs another AWS SDK");
    int port;
    try (ServerSocket free = new ServerSocket(0)) {
      port = free.getLocalPort();
    }
    endpoint = "http://127.0.0.1:" + port;
    java.nio.file.Path settings =
        Files.writeString(
            folder.resolve("s3proxy.conf"),
            String.join(
                "\n",
                "s3proxy.endpoint=" + endpoint,
                "s3proxy.authorization=none",
                "jclouds.provider=transient",
                "jclouds.identity=kith",
                "jclouds.credential=secret"));
    server =
        new Program(
            Program.command(
                Paths.get(Program.JAVA),
                "-XX:TieredStopAtLevel=1 -jar target/dependency/s3proxy.jar --properties",
                settings));
    server.prints("Started Server");
    ask("PUT", "", new byte[0]);
    for (File file : Program.EXAMPLE.getParent().toFile().listFiles()) {
      ask("PUT", "/example/" + file.getName(), Files.readAllBytes(file.toPath()));
    }
    options =
        Stream.of(
                "endpoint=" + endpoint,
                "endpoint.region=us-east-1",
                "path.style.access=true",
                "access.key=kith",
                "secret.key=secret",
                "aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "buffer.dir=" + folder.resolve("buffer"))
            .map(setting -> "-D fs.s3a." + setting)
            .collect(joining(" "));
  }

  private static String ask(String method, String inBucket, byte[] body) throws Exception {
    HttpResponse<String> response =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .build()
            .send(
                HttpRequest.newBuilder(URI.create(endpoint + "/bucket" + inBucket))
                    .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                    .build(),
                HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return response.body();
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  private static Program kith(Object... args) throws IOException {
    String jars =
        Cluster.classPath().stream()
            .map(Object::toString)
            .filter(jar -> jar.endsWith(".jar") && !jar.contains("testbed"))
            .collect(joining(":"));
    return new Program(
        Program.command(
            Paths.get(Program.JAVA),
            "-XX:TieredStopAtLevel=1 -cp",
            new File(jars),
            "org.apache.hadoop.util.RunJar",
            Program.JAR,
            args,
            options));
  }

  @Test
  void tablesThereGiveTheEmbeddedBytes() throws Exception {
    kith("run s3a://bucket/example/kith.yaml --output", folder.resolve("from-s3")).exits(0);
    Program.kith("run", Program.EXAMPLE, "--output", folder.resolve("expected")).exits(0);
    for (String file : List.of("members.csv", "communities.csv", "rings.csv", "leads.csv")) {
      assertThat(folder.resolve("from-s3").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("expected").resolve(file));
    }
  }

  @Test
  void aRunThereIsRefused() throws Exception {
    assertThat(kith("run", Program.EXAMPLE, "--output s3a://bucket/run").exits(2))
        .contains("an object store cannot lock it");
    assertThat(ask("GET", "", new byte[0])).contains("<Key>example/").doesNotContain("<Key>run");
  }
}
