package kith.link.counts;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;

/** Why a row links nobody. */
public enum LeftOut {
  NO_ID,
  NO_PERSON_CODE,
  NO_REGISTRATION_DATE,
  OUTSIDE_PERIOD,
  FILTERED,
  KEY_FILTERED,
  NO_CUSTOMER,
  UNKNOWN_CUSTOMER,
  CUSTOMER_LEFT_OUT,
  NO_KEY,
  IGNORED_KEY,
  UNUSABLE_KEY,
  ROUNDED_KEY,
  NO_WORKPLACE,
  NO_WEIGHT,
  NO_VALUE,
  NO_LOCATION,
  CROWDED_PLACE,
  SAME_CUSTOMER;

  private static final ImmutableList<LeftOut> ALL = ImmutableList.copyOf(values());

  /** A negative number that stands for this reason where a customer's number would stand. */
  @SuppressWarnings("EnumOrdinal") // The code never outlives a run.
  public int code() {
    return -1 - ordinal();
  }

  public static LeftOut ofCode(int code) {
    return ALL.get(-1 - code);
  }

  public String label() {
    return Ascii.toLowerCase(name());
  }
}
