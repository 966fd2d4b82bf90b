package kith.tools.draft;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The named entries of one section of a draft, each with its reason. */
final class Entries {
  private final Set<String> names = new HashSet<>();
  private final List<String> lines = new ArrayList<>();
  private int active;

  /** {@code reserved} are the names that no entry may have. */
  Entries(Collection<String> reserved) {
    names.addAll(reserved);
  }

  /** Returns the name that it got. */
  @CanIgnoreReturnValue
  String add(String name, String settings, String reason) {
    active++;
    return write("", name, settings, reason);
  }

  /** An entry that is switched off. */
  void offer(String name, String settings, String reason) {
    write("# ", name, settings, reason);
  }

  @CanIgnoreReturnValue
  private String write(String prefix, String name, String settings, String reason) {
    String plain = new ColumnName(name).words().replace(' ', '_');
    String unique = plain;
    for (int again = 2; !names.add(unique); again++) {
      unique = plain + again;
    }
    comment(reason);
    lines.add("  " + prefix + ColumnName.quoted(unique) + ": {" + settings + "}");
    return ColumnName.quoted(unique);
  }

  void comment(String text) {
    lines.add("  # " + text);
  }

  int active() {
    return active;
  }

  List<String> lines() {
    return lines;
  }
}
