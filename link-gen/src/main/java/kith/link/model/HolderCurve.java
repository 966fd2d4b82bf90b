package kith.link.model;

import java.io.Serializable;

/**
 * How a key loses worth as more customers hold it. docs/links.md gives the reasons.
 *
 * @param halfAt the holders at which it is worth half of what it is to two; 0 if it loses nothing
 * @param maxHolders past this many it is worth nothing
 * @param maxShare nor past this share of the link's rows, once it has {@link #FEW_HOLDERS}
 * @param floor nor if it is worth less than this
 */
public record HolderCurve(
    double halfAt, double steepness, int maxHolders, double maxShare, double floor)
    implements Serializable {
  public static final int FEW_HOLDERS = 50;
  public static final HolderCurve FLAT = new HolderCurve(0, 1, Integer.MAX_VALUE, 1, 0);

  /** Each holder has one unit of weight to share among the others. */
  static final HolderCurve RARITY = new HolderCurve(3, 1, Integer.MAX_VALUE, 1, 0);

  /** A real e-mail or phone belongs to a person or a family. */
  static final HolderCurve CONTACT = new HolderCurve(4.5, 4, Integer.MAX_VALUE, 1, 0.01);

  /** What a key is worth, given what its form is worth and the rows of its link. */
  public double worth(double ofForm, int holders, long rows) {
    if (holders > maxHolders || (holders > FEW_HOLDERS && holders > maxShare * rows)) {
      return 0;
    }
    double worth =
        halfAt == 0 || holders <= 2
            ? ofForm
            : ofForm / (1 + StrictMath.pow((holders - 2) / (halfAt - 2), steepness));
    return worth < floor ? 0 : worth;
  }
}
