package kith.link.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.time.LocalDate;
import kith.core.collect.Bytes;
import kith.link.model.KeyColumn;
import kith.link.model.KeyForm;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.NearbyLink;
import kith.link.model.Proximity;
import kith.table.Tables;
import kith.table.value.Column;
import kith.table.value.DateStyle;
import kith.table.value.Dates;
import org.jspecify.annotations.Nullable;

/** Neighbours who were born on the same day, and so are likely one person or twins. */
record BirthDateLink(String name, double probability, Proximity proximity, KeyColumn keys)
    implements NearbyLink {
  private static final Proximity USUAL = new Proximity(100, 1000, 0.03, 0.05);

  static Link read(LinkSection link) {
    return new BirthDateLink(
        link.name(),
        link.probability(),
        link.proximity(USUAL, LinkSection.OF_KEYS),
        link.keyColumn());
  }

  @Override
  public KeyForm form(Tables tables) throws IOException {
    return new Form(tables.dateStyle(keys.keyTable(), keys.parts().get(0)).ofBirths());
  }

  /** Spells every date as 1980-03-17, which is also how an ignore list must have it. */
  private static final class Form implements KeyForm {
    private static final long serialVersionUID = 1;

    private final DateStyle style;
    private final Int2ObjectOpenHashMap<byte[]> keysByDay = new Int2ObjectOpenHashMap<>();
    private transient @Nullable Dates dates;

    Form(DateStyle style) {
      this.style = style;
    }

    @Override
    public String normalise(String text) {
      return text;
    }

    @Override
    public boolean isMissing(Column cell) {
      return cell.lacksDate();
    }

    @Override
    public @Nullable Bytes read(Column cell) {
      dates = dates == null ? new Dates(style) : dates;
      byte[] key = keysByDay.computeIfAbsent(dates.epochDay(cell), this::keyOf);
      return key.length == 0 ? null : Bytes.of(key);
    }

    private byte[] keyOf(int epochDay) {
      LocalDate day = LocalDate.ofEpochDay(epochDay);
      return day.isAfter(style.latest()) || Placeholders.isDay(epochDay)
          ? new byte[0]
          : day.toString().getBytes(UTF_8);
    }
  }
}
