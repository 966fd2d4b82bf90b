package kith.profile.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kith.core.Masking;
import kith.core.avro.CommunityProfile;
import kith.core.avro.MemberProfile;
import kith.profile.index.ProfileIndex;
import org.apache.avro.util.Utf8;

/**
 * A customer's place in one community.
 *
 * @param keys the community's main ones
 * @param place a few words, such as "in its core"
 */
public record Role(
    long community,
    int size,
    String keys,
    String pattern,
    String place,
    int degree,
    double betweenness,
    double closeness,
    boolean exact) {
  private static final Pattern MASKED_MAIL = Pattern.compile("(.*? )(.?\\*\\*\\*@.*)( \\(\\d+\\))");

  /** By rising community. */
  static List<Role> of(ProfileIndex profiles, String id) throws IOException {
    Utf8 wanted = new Utf8(id);
    List<Role> roles = new ArrayList<>();
    for (int community : profiles.candidates(id)) {
      List<MemberProfile> own = new ArrayList<>();
      DoubleArrayList others = new DoubleArrayList();
      profiles.readMembers(
          community,
          member -> {
            if (member.getBetweenness() > 0) {
              others.add(member.getBetweenness());
            }
            if (wanted.equals((Utf8) member.getCustomer())) {
              own.add(MemberProfile.newBuilder(member).build());
            }
          });
      for (MemberProfile row : own) {
        CommunityProfile whole = requireNonNull(profiles.community(community));
        long above =
            others
                .doubleStream()
                .filter(other -> other > row.getBetweenness() * (1 + 1e-9))
                .count();
        roles.add(
            new Role(
                community,
                whole.getSize(),
                mainKeys(whole),
                whole.getPattern().toString(),
                place(row, whole.getSize(), above),
                row.getDegree(),
                row.getBetweenness(),
                row.getCloseness(),
                row.getExact()));
      }
    }
    return roles;
  }

  private static String place(MemberProfile row, int size, long moreBetween) {
    if (row.getBetweenness() > 0 && moreBetween < Math.max(1, size / 10)) {
      return "a main bridge, number " + (moreBetween + 1) + " by betweenness";
    }
    if (row.getDegree() == size - 1) {
      return "linked to every other member";
    }
    return 2 * row.getDegree() >= size ? "in its core" : "on its fringe";
  }

  /**
   * Each as "link label (holders)", with a label that is safe to show even if format 1 stored it.
   */
  public static String mainKeys(CommunityProfile community) {
    return Splitter.on(" | ")
        .splitToStream(community.getMainKeys())
        .map(key -> {
          Matcher parts = MASKED_MAIL.matcher(key);
          return parts.matches()
              ? parts.group(1) + Masking.storedLabel(parts.group(2)) + parts.group(3)
              : key;
        })
        .collect(joining(" | "));
  }
}
