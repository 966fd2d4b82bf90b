package kith.profile.index;

import kith.core.stage.Network;
import kith.core.stage.Profiles;

/**
 * The Avro files whose blocks the index points to, so that it need not copy them. Each record has a
 * number, such as its customer's. A block is listed under each range of numbers that it has records
 * in.
 */
enum DataSet {
  CUSTOMERS(0, Network.CUSTOMERS, 10),
  RECORDS(1, Network.RECORDS, 10),
  EDGES(2, Network.EDGES, 8),
  MATCHES(3, Network.MATCHES, 0),
  LEFT_OUT(4, Network.LEFT_OUT_RECORDS, 0),
  MEMBERS(5, Profiles.MEMBERS, 4),
  COMMUNITIES(6, Profiles.COMMUNITIES, 4),
  LEADS(7, Profiles.LEADS, 8),
  CHANGES(8, Profiles.CHANGES, 0);

  final int kind;
  final String files;
  private final int rangeBits;

  DataSet(int number, String files, int rangeBits) {
    this.kind = Kind.FIRST_OF_BLOCKS + number;
    this.files = files;
    this.rangeBits = rangeBits;
  }

  int rangeOf(int number) {
    return number >> rangeBits;
  }

  boolean isOfProfiles() {
    return compareTo(MEMBERS) >= 0;
  }
}
