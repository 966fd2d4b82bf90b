package kith.cli.folder;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import kith.core.stage.Profiles;
import kith.link.LinkStage;
import kith.link.match.ModelFile;

/** The three stages, in order, each with its folder in a run. */
public enum Stage {
  LINK("network", "a network", LinkStage.REJECTS_FILE, ModelFile.NAME),
  CLUSTER("memberships", "communities", RunWriter.EVALUATION),
  PROFILE(
      "profiles",
      "profiles",
      Profiles.MEMBERS_CSV,
      Profiles.COMMUNITIES_CSV,
      Profiles.RECORDS_CSV,
      Profiles.RINGS_CSV,
      Profiles.RING_MEMBERS_CSV,
      Profiles.LEADS_CSV,
      Profiles.CHANGES_CSV,
      "report.html");

  private final String folder;
  private final String product;

  private final ImmutableList<String> dependents;

  Stage(String folder, String product, String... dependents) {
    this.dependents = ImmutableList.copyOf(dependents);
    this.folder = folder;
    this.product = product;
  }

  public String folder() {
    return folder;
  }

  /** What the stage makes, for messages. */
  public String product() {
    return product;
  }

  /** The stage's command. */
  public String command() {
    return Ascii.toLowerCase(name());
  }

  /** The files at the top of a run that may stem from this stage, and that go when it goes. */
  ImmutableList<String> dependents() {
    return dependents;
  }
}
