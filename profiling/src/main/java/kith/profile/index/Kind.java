package kith.profile.index;

/**
 * What an entry of a run's index holds, and under which key. The numbers are stored, and never
 * change.
 */
enum Kind {
  /** Under the hash of a name: a customer who has it as an id, a record's id or a label. */
  NAME(0),
  /** Under a range of customers: their groups. */
  GROUPS(1),
  /** Under a group: its members in one part. */
  GROUP_MEMBERS(2),
  /** Under a customer: an edge that is stored at its other end. */
  BACK_EDGE(3),
  /** Under a customer, as are the next three. */
  FLAG(4),
  AMOUNT(5),
  ATTRIBUTE(6),
  DROPPED_KEY(7),
  /** Under the hash of a dropped key's number: a holder. */
  DROPPED_HOLDER(8),
  /** Under the hash of a customer's id: a community of theirs. */
  MEMBERSHIP(9),
  /** Under the hash of a customer's id: their rank among the leads. */
  LEAD(10),
  /** Under a community: the rank of a likely lead in it. */
  COMMUNITY_LEAD(11),
  /** Under 0: a community that is large, or has many known cases. */
  NOTABLE(12),
  /** Under the hash of a record's id: the key of a block of matches, or of left-out records. */
  MATCH(13),
  LEFT_OUT(14),
  /** Under a community, and under the hash of a customer's id: the key of a block of changes. */
  COMMUNITY_CHANGE(15),
  CUSTOMER_CHANGE(16);

  /** The kinds of {@link DataSet} come after this one. */
  static final int FIRST_OF_BLOCKS = 64;

  final int number;

  Kind(int number) {
    this.number = number;
  }
}
