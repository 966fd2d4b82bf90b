package kith.link.table;

import java.util.regex.Pattern;
import kith.core.Masking;
import kith.core.job.Bytes;

/**
 * A column of the row being read. Its readers throw {@link BadRow} for a cell that does not fit.
 */
public final class Column {
  private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");

  private final String name;
  private final Cell cell = new Cell();

  Column(String name) {
    this.name = name;
  }

  Cell cell() {
    return cell;
  }

  public boolean isMissing() {
    return cell.isMissing();
  }

  public Bytes text() {
    return cell.text();
  }

  /** The text of an id or key, which a spreadsheet must not have rounded. */
  public Bytes identifier() {
    Bytes text = cell.text();
    int length = text.length();
    if (length >= 5
        && (text.at(length - 3) == '+' || text.at(length - 4) == '+')
        && ROUNDED.matcher(toString()).matches()) {
      throw fault(
          "a number that a spreadsheet has rounded, which would link strangers; export the column as text");
    }
    return text;
  }

  /** A number with a decimal point or comma, from {@code least} to {@code most}. */
  public double number(long least, long most) {
    double number = Numbers.parse(cell.text());
    if (!(number >= least && number <= most)) {
      throw fault("not a number from " + least + " to " + most);
    }
    return number;
  }

  public BadRow fault(String problem) {
    return new BadRow("column '" + name + "' holds " + Masking.quote(toString()) + ", " + problem);
  }

  @Override
  public String toString() {
    return cell.toString();
  }
}
