package kith.tools.draft;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells the country of phone numbers that have no prefix. */
final class PhoneRegion {
  private static final PhoneNumberUtil PHONES = PhoneNumberUtil.getInstance();
  private static final int TRIED = 100;

  /** The part of the numbers that must have the length of a country that the data names. */
  private static final double ENOUGH = 0.5;

  /** The part that must be in use in any other. A wrong guess would drop good numbers. */
  private static final double SURE = 0.9;

  private static final ImmutableSet<PhoneNumberUtil.PhoneNumberType> OF_PEOPLE =
      Sets.immutableEnumSet(
          PhoneNumberUtil.PhoneNumberType.MOBILE,
          PhoneNumberUtil.PhoneNumberType.FIXED_LINE,
          PhoneNumberUtil.PhoneNumberType.FIXED_LINE_OR_MOBILE);

  private PhoneRegion() {}

  /**
   * Prefixes and IBANs name a country. Failing those, it is the one where most numbers are in use.
   */
  static Optional<String> of(List<String> numbers, List<SampledTable> tables) {
    Multiset<String> named = LinkedHashMultiset.create();
    numbers.stream()
        .flatMap(number -> parse(number, "ZZ").stream())
        .forEach(number -> named.add(PHONES.getRegionCodeForCountryCode(number.getCountryCode())));
    tables.stream()
        .flatMap(table -> table.fields.stream())
        .filter(field -> field.kind == ColumnKind.ACCOUNT && ColumnKind.isIban(field.values.get(0)))
        .forEach(field -> named.add(Ascii.toUpperCase(field.values.get(0).substring(0, 2))));
    named.retainAll(PHONES.getSupportedRegions());
    List<String> tried = numbers.subList(0, Math.min(TRIED, numbers.size()));
    return Multisets.copyHighestCountFirst(named).elementSet().stream()
        .filter(region -> part(tried, region, PHONES::isPossibleNumber) >= ENOUGH)
        .findFirst()
        .or(() ->
            Stream.concat(Stream.of("US", "GB"), PHONES.getSupportedRegions().stream().sorted())
                .map(region ->
                    Map.entry(
                        region,
                        part(
                            tried,
                            region,
                            number -> OF_PEOPLE.contains(PHONES.getNumberType(number)))))
                .max(Map.Entry.comparingByValue())
                .filter(best -> best.getValue() >= SURE)
                .map(Map.Entry::getKey));
  }

  private static double part(
      List<String> numbers, String region, java.util.function.Predicate<PhoneNumber> test) {
    return (double)
            numbers.stream()
                .filter(number -> parse(number, region).filter(test).isPresent())
                .count()
        / numbers.size();
  }

  private static Optional<PhoneNumber> parse(String number, String region) {
    try {
      return Optional.of(PHONES.parse(number, region));
    } catch (NumberParseException e) {
      return Optional.empty();
    }
  }
}
