package kith.core;

/** Numbers as people read them, in the terminal and in the report. */
public final class Figures {
  private Figures() {}

  /** With a comma between the thousands, in every locale. */
  public static String grouped(long count) {
    return Long.toString(count).replaceAll("(?<=\\d)(?=(\\d{3})+$)", ",");
  }
}
