package kith.profile.history;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import kith.core.Figures;
import kith.core.avro.ChangeRow;

/** What has happened to one community since the previous run, in a few words. */
public final class CommunityNews {
  private static final int NAMED = 5;

  private final long id;
  private String fate = "";
  private final SortedSet<Long> absorbed = new TreeSet<>();
  private final SortedSet<Long> offshoots = new TreeSet<>();
  private int joined;
  private int left;
  private int cases;

  public CommunityNews(long id) {
    this.id = id;
  }

  /** Whether a change is the end of its {@code previous} community. */
  public static boolean isEnd(ChangeRow row) {
    return Stream.of(Change.Kind.DEATH, Change.Kind.MERGE)
        .anyMatch(kind -> kind.label().contentEquals(row.getChange()));
  }

  /** Passes over a change that is another community's. */
  public void add(ChangeRow row) {
    boolean into = row.getCommunity() == id;
    boolean from = row.getPrevious() == id;
    if (!into && !from) {
      return;
    }
    switch (Change.Kind.valueOf(Ascii.toUpperCase(row.getChange()))) {
      case BIRTH -> fate = "new";
      case DEATH -> fate = "gone; it had " + members(row.getPreviousSize());
      case GROWTH -> fate = "grew from " + members(row.getPreviousSize());
      case SHRINKAGE -> fate = "shrank from " + members(row.getPreviousSize());
      case MERGE -> {
        if (into) {
          absorbed.add(row.getPrevious());
        } else {
          fate = "merged into " + row.getCommunity();
        }
      }
      case SPLIT -> {
        if (into) {
          fate = "split from " + row.getPrevious();
        } else {
          offshoots.add(row.getCommunity());
        }
      }
      case MOVE, JOIN, LEAVE -> {
        joined += into ? 1 : 0;
        left += from ? 1 : 0;
      }
      case CASE -> cases++;
    }
  }

  private static String members(int count) {
    return Figures.counted(count, "member");
  }

  private static String list(SortedSet<Long> ids) {
    return Joiner.on(", ").join(Iterables.limit(ids, NAMED))
        + (ids.size() > NAMED ? " and " + Figures.grouped(ids.size() - NAMED) + " more" : "");
  }

  public boolean isEmpty() {
    return words().isEmpty();
  }

  @Override
  public String toString() {
    return isEmpty() ? "unchanged" : words();
  }

  private String words() {
    return Stream.of(
            fate,
            absorbed.isEmpty() ? "" : "took in " + list(absorbed),
            offshoots.isEmpty() ? "" : list(offshoots) + " split off",
            joined == 0 ? "" : Figures.grouped(joined) + " joined",
            left == 0 ? "" : Figures.grouped(left) + " left",
            cases == 0 ? "" : Figures.counted(cases, "new known case"))
        .filter(part -> !part.isEmpty())
        .collect(joining("; "));
  }
}
