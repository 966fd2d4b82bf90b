package kith.cli.folder;

import com.google.common.base.Ascii;

/** The three stages, in order, each with its folder in a run. */
public enum Stage {
  LINK("network", "a network"),
  CLUSTER("memberships", "communities"),
  PROFILE("profiles", "profiles");

  private final String folder;
  private final String product;

  Stage(String folder, String product) {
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
}
