package kith.table.value;

/** What is wrong with the row being read. The table's reader adds the file and position. */
public final class BadRow extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadRow(String problem) {
    super(problem, null, false, false);
  }

  public String problem() {
    return String.valueOf(getMessage());
  }
}
