package kith.link.table;

/** What is wrong with the row being read. The table's reader adds the file and position. */
public final class BadRow extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadRow(String problem) {
    super(problem, null, false, false);
  }

  String problem() {
    return String.valueOf(getMessage());
  }
}
