package kith.link.table;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;
import kith.core.Masking;
import kith.core.job.Bytes;

/**
 * A column of the row being read. Its readers throw {@link BadRow} for a cell that does not fit.
 */
public final class Column {
  private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");

  private static final Pattern GROUPED = Pattern.compile("\\d{1,3}(?:[,.' \u00A0]\\d{3})+");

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

  /**
   * Spark and NumPy write a missing number as NaN. In other columns that is text, such as a name.
   */
  public boolean lacksNumber() {
    return isMissing() || (text().length() == 3 && toString().equalsIgnoreCase("nan"));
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

  /** A whole number of things, which may have separators between its thousands. */
  public double count() {
    return GROUPED.matcher(toString()).matches()
        ? Double.parseDouble(CharMatcher.inRange('0', '9').retainFrom(toString()))
        : number(0, Long.MAX_VALUE);
  }

  /** A number of any size. "1,234" may be one thousand or about one, so it is refused. */
  public double amount() {
    if (toString().matches("-?[1-9]\\d{0,2},\\d{3}")) {
      throw fault(
          "where the comma may separate thousands or decimals; write it with neither or with a point");
    }
    double number = Numbers.parse(cell.text());
    if (!Double.isFinite(number)) {
      throw fault("which is not a number");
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
