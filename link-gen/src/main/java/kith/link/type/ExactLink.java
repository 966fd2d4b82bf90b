package kith.link.type;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import kith.core.config.Section;
import kith.core.storage.Locations;
import kith.link.clean.Cleaning;
import kith.link.model.HolderCurve;
import kith.link.model.KeyColumn;
import kith.link.model.KeyForm;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.SharedKeyLink;
import kith.table.Tables;
import kith.table.file.TextFiles;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Customers who hold the same text, such as a card's number, perhaps once it is cleaned.
 *
 * @param words a qualified path to more words for the cleaning
 */
record ExactLink(
    String name,
    double probability,
    KeyColumn keys,
    HolderCurve curve,
    @Nullable Cleaning cleaning,
    @Nullable String words)
    implements SharedKeyLink {
  private static final String NONE = "none";
  static final ImmutableMap<String, Cleaning> CLEANINGS =
      Maps.uniqueIndex(List.of(Cleaning.values()), Cleaning::label);

  static Link read(LinkSection link) {
    HolderCurve curve = link.curve(HolderCurve.FLAT, "show_keys", "optional", "clean", "words");
    Section settings = link.settings();

    Cleaning cleaning =
        CLEANINGS.get(settings.choice("clean", Sets.union(CLEANINGS.keySet(), Set.of(NONE)), NONE));
    KeyColumn keys = link.keyColumns();
    String words = link.context().besideConfig(settings, "words");
    boolean hasWords = cleaning != null && cleaning.hasWords();
    if (words != null && !hasWords) {
      throw settings.fault("words", "needs 'clean: name' or 'clean: address'");
    }
    if (keys.caseSensitive() && hasWords) {
      throw settings.fault("case_sensitive", "cannot be set where names or addresses are cleaned");
    }
    return new ExactLink(link.name(), link.probability(), keys, curve, cleaning, words);
  }

  @Override
  public boolean couldBeCleaned() {
    return cleaning == null;
  }

  @Override
  public KeyForm form(Tables tables) throws IOException {
    return words == null
        ? form(cleaning, List.of(), "")
        : form(
            cleaning,
            TextFiles.lines(tables.conf(), new Path(words)),
            Locations.show(new Path(words)));
  }

  static KeyForm form(@Nullable Cleaning cleaning, List<String> words, String file) {
    return cleaning == null
        ? new KeyForm.Plain()
        : new KeyForm.Cleaned(cleaning.cleaner(words, file));
  }
}
