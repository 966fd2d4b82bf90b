package kith.link.type;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import kith.core.config.Section;
import kith.link.clean.Mailboxes;
import kith.link.model.KeyForm;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import org.jspecify.annotations.Nullable;

/** Every type of link, by the name that a config gives it. */
public final class LinkTypes {
  private static final ImmutableMap<String, Function<LinkSection, Link>> READERS =
      ImmutableMap.of(
          "exact",
          ExactLink::read,
          "pairs",
          PairsLink::read,
          "match",
          MatchLink::read,
          "email",
          EmailLink::read,
          "phone",
          PhoneLink::read,
          "domain",
          DomainLink::read,
          "address",
          AddressLink::read,
          "surname",
          SurnameLink::read,
          "birth_date",
          BirthDateLink::read);

  private LinkTypes() {}

  /** {@code probability}, unless it is null, replaces that of the config. */
  public static Link read(
      String name, Section settings, LinkSection.Context context, @Nullable Double probability) {
    double configured = settings.number("probability", 1, 0, 1);
    return requireNonNull(READERS.get(settings.choice("type", READERS.keySet(), "exact")))
        .apply(
            new LinkSection(
                name, Objects.requireNonNullElse(probability, configured), settings, context));
  }

  /** Whether links of this type compare customers by where they live. */
  public static boolean isNearby(@Nullable String type) {
    return Stream.of("address", "surname", "birth_date").anyMatch(name -> name.equals(type));
  }

  /**
   * How a stored network's link spelt its keys; null if they cannot be searched for. {@code words}
   * are the lines of the link's own file of that name.
   */
  public static @Nullable KeyForm storedForm(Function<String, String> setting, List<String> words) {
    return switch (setting.apply("type")) {
      case "exact" ->
          ExactLink.form(
              ExactLink.CLEANINGS.get(setting.apply("clean")), words, setting.apply("words"));
      case "email" -> Mailboxes::normalise;
      case "phone" -> new PhoneLink.Form(Ascii.toUpperCase(setting.apply("region")));
      case "domain" -> new DomainLink.Form();
      default -> null;
    };
  }
}
