package kith.profile.leads;

import java.io.IOException;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.collect.Bytes;
import kith.mapreduce.sort.SortKey;
import kith.mapreduce.sort.TotalOrder;

/**
 * A customer who is worth a look.
 *
 * @param community a rank, or 0
 * @param isNew whether the previous run did not list it, or not as a likely one
 */
record Lead(
    int customer,
    String id,
    String label,
    int community,
    boolean heldOut,
    boolean isNew,
    Clue clue) {
  /** From this score on a lead is likely. */
  static final double LIKELY = 0.5;

  Lead asNew() {
    return new Lead(customer, id, label, community, heldOut, true, clue);
  }

  /** The best lead comes first. */
  void addTo(TotalOrder.Input ranking) throws IOException {
    Packer record = new Packer();
    write(record);
    ranking.add(new SortKey().falling(clue.score()).rising(clue.ring()).endWith(id), record);
  }

  void write(Packer out) {
    clue.write(
        out.putInt(customer)
            .putText(Bytes.of(id))
            .putText(Bytes.of(label))
            .putSmall(community)
            .putFlag(heldOut)
            .putFlag(isNew));
  }

  static Lead read(Unpacker in) {
    Bytes text = new Bytes();
    return new Lead(
        in.getInt(),
        in.getText(text).toString(),
        in.getText(text).toString(),
        in.getSmall(),
        in.getFlag(),
        in.getFlag(),
        Clue.read(in));
  }
}
