package kith.link.model;

/**
 * The first byte of the key by which a person's records meet. It keeps a person code from being
 * taken for an id that is spelt the same. Codes sort first, so the least of several keys is a code.
 */
public final class PersonKey {
  /** The folded person code follows. */
  public static final int OF_CODE = 0;

  /** The least id among the person's records follows. */
  public static final int OF_ID = 1;

  private PersonKey() {}
}
