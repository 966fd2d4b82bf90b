package kith.report.explorer;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.core.Figures;
import kith.core.InputException;
import kith.core.Work;
import kith.core.avro.CommunityProfile;
import kith.core.avro.RingProfile;
import kith.link.keys.KeySearch;
import kith.profile.digest.Picture;
import kith.profile.index.ProfileIndex;
import kith.profile.query.HeldKey;
import kith.profile.query.Queries;

/** Finds whatever a typed text names: customers, records, a community, a ring or keys. */
final class Search {
  private static final int MOST_CUSTOMERS = 50;
  private static final Pattern NUMBER =
      Pattern.compile("(?i)(community|ring)?\\s*#?\\s*([1-9]\\d{0,8})");

  private final Queries run;
  private final Refs refs;
  private final Work<KeySearch> keys;

  /** {@code view} and {@code ref} make its address. */
  record Hit(String view, String ref, String title, String detail) {}

  /** The notes say what could not be searched, or why there is no hit. */
  record Result(List<Hit> hits, List<String> notes) {}

  Search(Queries run, Refs refs, Work<KeySearch> keys) {
    this.run = run;
    this.refs = refs;
    this.keys = keys;
  }

  Result find(String typed) throws IOException {
    Result result = new Result(new ArrayList<>(), new ArrayList<>());
    Matcher number = NUMBER.matcher(typed.strip());
    if (number.matches()) {
      findNumbered(
          Ascii.toLowerCase(Strings.nullToEmpty(number.group(1))),
          Integer.parseInt(number.group(2)),
          result);
    }
    for (int customer : Iterables.limit(run.names.alike(typed), MOST_CUSTOMERS)) {
      result.hits.add(
          customer(
              customer,
              run.names.label(customer).equalsIgnoreCase(typed.strip())
                  ? ""
                  : "found by a person code, another record's id or another spelling"));
    }
    if (run.names.isLeftOut(typed)) {
      result.notes.add(
          "That record was left out of this run: it has no person code, or lies outside the period.");
    }
    try {
      findKeys(keys.run(), typed, result);
    } catch (InputException e) {
      result.notes.add("Keys cannot be searched in this run: " + e.getMessage() + ".");
    }
    return result;
  }

  private Hit customer(int customer, String detail) throws IOException {
    return new Hit("customer", refs.of(customer), Picture.name(run.names.label(customer)), detail);
  }

  private void findNumbered(String kind, int id, Result result) throws IOException {
    ProfileIndex profiles = requireNonNull(run.profiles);
    CommunityProfile community = kind.equals("ring") ? null : profiles.community(id);
    if (community != null) {
      result.hits.add(
          new Hit(
              "community",
              "" + id,
              "Community " + id,
              Figures.counted(community.getSize(), "member")));
    }
    for (RingProfile ring : kind.equals("community") ? List.<RingProfile>of() : profiles.rings()) {
      if (ring.getRing() == id) {
        result.hits.add(
            new Hit(
                "ring",
                "" + id,
                "Ring " + id,
                Figures.counted(ring.getMembers().size(), "member")));
      }
    }
  }

  /** The index leads to one holder, among whose keys this one has its label. */
  private void findKeys(KeySearch search, String typed, Result result) throws IOException {
    for (KeySearch.Found found : search.find(typed)) {
      String name = run.network.network().links().get(found.link()) + " " + found.label();
      List<HeldKey> shared =
          !found.shared()
              ? List.of()
              : run.keys.of(found.customer()).keys().stream()
                  .filter(key -> key.link() == found.link() && key.label().equals(found.label()))
                  .toList();
      for (HeldKey key : shared) {
        result.hits.add(
            new Hit(
                "key",
                refs.of(found.customer(), key),
                name,
                Figures.counted(key.holders(), "holder")
                    + (shared.size() > 1
                        ? "; one of several keys that look alike when masked"
                        : "")));
      }
      if (shared.isEmpty()) {
        result.hits.add(
            customer(
                found.customer(),
                (found.shared() ? "a holder of " : "the only holder of ") + name));
      }
    }
  }
}
