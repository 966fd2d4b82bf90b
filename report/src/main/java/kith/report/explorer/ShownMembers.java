package kith.report.explorer;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;
import kith.core.avro.MemberProfile;
import kith.profile.digest.Picture;
import kith.profile.index.ProfileIndex;
import org.apache.avro.util.Utf8;

/**
 * Picks, in one pass over a community's rows, those for its picture and those for one page of its
 * list.
 */
final class ShownMembers {
  private static final Comparator<MemberProfile> MORE_CENTRAL =
      (a, b) ->
          a.getBetweenness() != b.getBetweenness()
              ? Double.compare(a.getBetweenness(), b.getBetweenness())
              : Double.compare(a.getWeightedDegree(), b.getWeightedDegree());

  private final PriorityQueue<MemberProfile> cases = new PriorityQueue<>(MORE_CENTRAL);
  private final PriorityQueue<MemberProfile> leads = new PriorityQueue<>(MORE_CENTRAL);
  private final PriorityQueue<MemberProfile> central = new PriorityQueue<>(MORE_CENTRAL);
  private final List<String> page = new ArrayList<>();
  private int seen;

  ShownMembers(ProfileIndex profiles, int community, int from, int count) throws IOException {
    Set<Utf8> leadIds = new HashSet<>();
    for (int rank :
        Iterables.limit(Ints.asList(profiles.leadsIn(community)), Picture.MOST_MARKED)) {
      leadIds.add(new Utf8(profiles.leads(rank, 1).get(0).row().getCustomer().toString()));
    }
    profiles.readMembers(
        community,
        member -> {
          if (member.getFlagged()) {
            offer(cases, member, Picture.MOST_MARKED);
          } else if (!leadIds.isEmpty() && leadIds.contains((Utf8) member.getCustomer())) {
            offer(leads, member, Picture.MOST_MARKED);
          }
          offer(central, member, Picture.CENTRAL);
          if (seen++ >= from && page.size() < count) {
            page.add(member.getCustomer().toString());
          }
        });
  }

  private static void offer(PriorityQueue<MemberProfile> best, MemberProfile member, int most) {
    if (best.size() < most || MORE_CENTRAL.compare(member, best.element()) > 0) {
      best.add(MemberProfile.newBuilder(member).build());
    }
    if (best.size() > most) {
      best.remove();
    }
  }

  /** The known cases, then the leads, then the most central. Some come twice. */
  List<MemberProfile> drawn() {
    return Stream.of(cases, leads, central)
        .flatMap(some -> some.stream().sorted(MORE_CENTRAL.reversed()))
        .toList();
  }

  List<String> page() {
    return page;
  }
}
