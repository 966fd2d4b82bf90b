package kith.core;

/**
 * A fault that the user can mend: wrong usage, config or input. Its message is the whole report.
 */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InputException(String message) {
    super(message);
  }
}
