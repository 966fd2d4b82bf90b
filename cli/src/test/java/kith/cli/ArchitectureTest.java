package kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses KITH =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
          .importPackages("kith");

  @Test
  void packagesFormNoCycle() {
    SlicesRuleDefinition.slices().matching("kith.(**)").should().beFreeOfCycles().check(KITH);
  }

  @Test
  void theMathematicsKnowsNeitherHadoopNorGiraph() {
    ArchRuleDefinition.noClasses()
        .that()
        .resideInAnyPackage(
            "kith.core.codec",
            "kith.core.collect",
            "kith.core.network",
            "kith.link.geo",
            "kith.link.match.compare",
            "kith.link.match.model",
            "kith.cluster.engine",
            "kith.cluster.components",
            "kith.cluster.lpa",
            "kith.cluster.dbscan",
            "kith.cluster.swarm",
            "kith.cluster.attributes",
            "kith.profile.graph",
            "kith.profile.rings.model",
            "kith.core.measure",
            "kith.profile.centrality",
            "kith.profile.quality")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "org.apache.giraph..", "kith.mapreduce..")
        .check(KITH);
  }

  @Test
  void onlyARecordsOwnCodecReadsItsFields() {
    List<JavaMethodCall> reads =
        KITH.get(Unpacker.class).getMethodCallsToSelf().stream()
            .filter(call ->
                call.getName().startsWith("get")
                    && !call.getOriginOwner().isEquivalentTo(Unpacker.class))
            .toList();
    assertThat(reads).isNotEmpty();
    assertThat(
            reads.stream()
                .filter(call ->
                    !call.getOriginOwner().isAssignableTo(WireRecord.class)
                        && !call.getOrigin().getName().equals("read"))
                .map(JavaMethodCall::getDescription))
        .isEmpty();
  }

  @Test
  void everyPackageIsSmallAndSaysWhatItDoes() throws IOException {
    try (Stream<Path> all = Files.walk(Paths.get(".."), 8)) {
      Map<Path, List<Path>> packages =
          all.filter(file -> file.toString().matches("\\.\\./[^/]+/src/main/java/kith/.*\\.java"))
              .collect(Collectors.groupingBy(Path::getParent));
      assertThat(packages)
          .hasSizeGreaterThan(40)
          .allSatisfy((folder, files) ->
              assertThat(files)
                  .contains(folder.resolve("package-info.java"))
                  .hasSizeLessThanOrEqualTo(16));
    }
  }
}
