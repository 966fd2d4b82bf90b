package kith.mapreduce.block;

/** The tag of a job that shuffles one kind of record. */
public enum OnlyTag {
  RECORD
}
