package kith.link.match;

import java.io.IOException;
import java.io.Serializable;
import kith.core.collect.Bytes;
import kith.mapreduce.block.Layout;
import kith.mapreduce.block.Shuffle;

/** Where the matches go: into a spool, as the records of the job that uses them. */
public record MatchOutput(Layout layout, Sender sender) implements Serializable {
  /** Writes one id's match. */
  public interface Sender extends Serializable {
    /** {@code person} is a {@link PersonKey}, and {@code number} is unique to the person too. */
    void send(Shuffle out, Bytes id, Bytes person, int number, double probability)
        throws IOException;
  }
}
