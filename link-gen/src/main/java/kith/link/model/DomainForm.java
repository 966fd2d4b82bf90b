package kith.link.model;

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
import org.jspecify.annotations.Nullable;

/** The domain of an e-mail address, as a sign of a shared workplace. */
public final class DomainForm implements KeyForm {
  /** Colleagues are a weaker tie than a shared mailbox. */
  private static final double WORKPLACE_WORTH = 0.5;

  private static final Pattern FIRST_LEVELS =
      Pattern.compile("([^.]+)\\.(?:(?:co|com|net|org|ne)\\.)?[a-z]{2,3}");
  private static final ImmutableSet<String> PUBLIC = readList();

  private static final CharMatcher NOT_IN_A_DOMAIN = CharMatcher.anyOf(" ,;:/()<>+").precomputed();

  private final EmailForm emails = new EmailForm();

  private static ImmutableSet<String> readList() {
    try {
      return Resources.readLines(Resources.getResource(DomainForm.class, "public-mail.txt"), UTF_8)
          .stream()
          .filter(line -> !line.startsWith("#"))
          .flatMap(Splitter.on(' ')::splitToStream)
          .collect(toImmutableSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A bare domain is taken as it is. Listed providers are no key, which spares the shuffle most
   * rows.
   */
  @Override
  public @Nullable String normalise(String text) {
    String address = emails.normalise(text);
    String domain = address.substring(address.lastIndexOf('@') + 1).toLowerCase(Locale.ROOT);
    if (PUBLIC.contains(domain)
        || domain.indexOf('.') <= 0
        || NOT_IN_A_DOMAIN.matchesAnyOf(domain)) {
      return null;
    }
    Matcher levels = FIRST_LEVELS.matcher(domain);
    return levels.matches() && PUBLIC.contains(levels.group(1)) ? null : domain;
  }

  @Override
  public double worth(String key) {
    return WORKPLACE_WORTH * emails.worth("someone@" + key);
  }
}
