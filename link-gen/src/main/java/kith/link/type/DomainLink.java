package kith.link.type;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.link.clean.Mailboxes;
import kith.link.counts.LeftOut;
import kith.link.model.HolderCurve;
import kith.link.model.KeyColumn;
import kith.link.model.KeyForm;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.SharedKeyLink;
import kith.table.Tables;
import org.jspecify.annotations.Nullable;

/** Customers whose e-mail addresses have the same domain, as a sign of a shared workplace. */
record DomainLink(String name, double probability, KeyColumn keys, HolderCurve curve)
    implements SharedKeyLink {
  /**
   * No firm employs a hundredth of a database, so such a domain is a provider that is on no list.
   */
  private static final HolderCurve USUAL = new HolderCurve(10, 1, Integer.MAX_VALUE, 0.01, 0.01);

  /** Colleagues are a weaker tie than a shared mailbox. */
  private static final double WORKPLACE_WORTH = 0.5;

  private static final Pattern FIRST_LEVELS =
      Pattern.compile("([^.]+)\\.(?:(?:co|com|net|org|ne)\\.)?[a-z]{2,3}");
  private static final ImmutableSet<String> PUBLIC = readList();

  private static final CharMatcher NOT_IN_A_DOMAIN = CharMatcher.anyOf(" ,;:/()<>+").precomputed();

  static Link read(LinkSection link) {
    HolderCurve curve = link.curve(USUAL, "show_keys");
    return new DomainLink(link.name(), link.probability(), link.keyColumn(), curve);
  }

  private static ImmutableSet<String> readList() {
    try {
      return Resources.readLines(Resources.getResource(DomainLink.class, "public-mail.txt"), UTF_8)
          .stream()
          .filter(line -> !line.startsWith("#"))
          .flatMap(Splitter.on(' ')::splitToStream)
          .collect(toImmutableSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public KeyForm form(Tables tables) {
    return new Form();
  }

  @Override
  public double worthOfForm(String key) {
    return WORKPLACE_WORTH * EmailLink.worth("someone@" + key);
  }

  /**
   * A bare domain is taken as it is. Listed providers are no key, which spares the shuffle most
   * rows.
   */
  record Form() implements KeyForm {
    @Override
    public @Nullable String normalise(String text) {
      String address = Mailboxes.normalise(text);
      String domain = address.substring(address.lastIndexOf('@') + 1).toLowerCase(Locale.ROOT);
      if (PUBLIC.contains(domain) || domain.indexOf('.') <= 0) {
        return null;
      }
      Matcher levels = FIRST_LEVELS.matcher(domain);
      return (levels.matches() && PUBLIC.contains(levels.group(1)))
              || NOT_IN_A_DOMAIN.matchesAnyOf(domain)
          ? null
          : domain;
    }

    @Override
    public LeftOut unusable() {
      return LeftOut.NO_WORKPLACE;
    }
  }
}
