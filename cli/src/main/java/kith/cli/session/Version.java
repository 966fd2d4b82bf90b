package kith.cli.session;

import java.util.Objects;
import kith.cli.folder.StageRecord;
import picocli.CommandLine;

/** Kith's version, as the jar's manifest gives it. */
public final class Version implements CommandLine.IVersionProvider {
  public static String number() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  @Override
  public String[] getVersion() {
    return new String[] {"kith " + number() + ", format " + StageRecord.FORMAT_VERSION};
  }
}
