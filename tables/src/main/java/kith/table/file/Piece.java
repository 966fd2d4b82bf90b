package kith.table.file;

import java.io.IOException;
import java.io.Serializable;
import java.util.function.DoubleSupplier;
import org.apache.hadoop.conf.Configuration;

/** Some rows of one file, which can be read without the rest. */
public interface Piece extends Serializable {
  /** Mapping a row once takes about as long as parsing so many bytes. */
  int ROW_WORK = 40;

  String file();

  /** About how much text the rows make. */
  long bytes();

  /**
   * About how many rows there are. A format that cannot tell takes each for a line of usual length.
   */
  default long rows() {
    return bytes() / 80;
  }

  /** About how long it takes to pass the rows to so many mappers, as bytes to parse. */
  default long work(int mappers) {
    return bytes() + ROW_WORK * rows() * mappers;
  }

  /** Where in the file the rows start. */
  long offset();

  /** Fills {@code row} with each row in turn, until the listener has had enough. */
  void read(Configuration conf, Row row, Listener listener) throws IOException;

  /** Hears of each row. A position counts lines in text and records elsewhere, from 1. */
  interface Listener {
    /** Returns whether to go on. */
    boolean row(long position) throws IOException;

    /** Hears, before the first row, how to ask what fraction of the piece has been read. */
    default void watch(DoubleSupplier fractionRead) {}

    default void malformed(long position, String problem) {}

    /** A row that is no data: an empty one, or the header again. */
    default void skipped(String reason) {}
  }

  /** What a position counts. */
  default String unit() {
    return "line";
  }
}
