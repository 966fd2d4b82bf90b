package kith.link.model;

import static java.util.Objects.requireNonNull;

import kith.core.config.Link;
import org.jspecify.annotations.Nullable;

/** How one type of key is written, and what its form says about whether it is real. */
public interface KeyForm {
  /** A form that says nothing. */
  KeyForm PLAIN = text -> text;

  /** The key in the spelling by which it is compared, or null if it is not one of this type. */
  @Nullable String normalise(String text);

  /** How likely a normalised key is to be real, from 0 to 1. */
  default double worth(String key) {
    return 1;
  }

  static KeyForm of(Link.KeyColumn keys) {
    return switch (keys.type()) {
      case EXACT, BIRTH_DATE -> PLAIN;
      case EMAIL -> new EmailForm();
      case PHONE -> new PhoneForm(requireNonNull(keys.region()));
      case DOMAIN -> new DomainForm();
      case SURNAME -> Placeholders::surname;
    };
  }
}
