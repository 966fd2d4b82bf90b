package kith.cluster.compat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.core.InputException;
import org.apache.hadoop.conf.Configuration;

/** The ports from {@code first} to {@code last}, both included, that a setting allows. */
record PortRange(int first, int last) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?");

  /** The default lies below the ports that Linux gives to outgoing connections. */
  static PortRange of(Configuration conf, String setting) {
    String text = conf.getTrimmed(setting, "20000-32000");
    Matcher range = FORM.matcher(text);
    int first = range.matches() ? Integer.parseInt(range.group(1)) : 0;
    int last = first > 0 && range.group(2) != null ? Integer.parseInt(range.group(2)) : first;
    InputException.require(
        first > 0 && first <= last && last <= 0xFFFF,
        setting + " must be a port, or a range such as 20000-20100, not '" + text + "'");
    return new PortRange(first, last);
  }

  int size() {
    return last - first + 1;
  }
}
