package kith.profile.leads;

import it.unimi.dsi.fastutil.longs.Long2BooleanOpenHashMap;
import java.io.IOException;
import kith.core.avro.LeadProfile;
import kith.core.collect.Bytes;
import kith.core.stage.Profiles;
import kith.profile.history.Previous;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Tells which leads are new: those that the previous run did not list, or not as likely ones. */
final class EarlierLeads {
  /** From this score on a lead is likely. */
  static final double LIKELY = 0.5;

  /** By the hash of the id, whether it was likely. */
  private final Long2BooleanOpenHashMap listed = new Long2BooleanOpenHashMap();

  /** Null if there is no run to compare with. */
  static @Nullable EarlierLeads of(Configuration conf, @Nullable Previous previous)
      throws IOException {
    if (previous == null || !previous.has(Profiles.LEADS)) {
      return null;
    }
    EarlierLeads leads = new EarlierLeads();
    Bytes id = new Bytes();
    previous
        .profiles()
        .files()
        .readAll(
            conf,
            Profiles.LEADS,
            new LeadProfile(),
            lead -> {
              if (!(previous.isRepeat() && lead.getIsNew())) {
                leads.listed.put(
                    id.view((Utf8) lead.getCustomer()).hash(), lead.getScore() >= LIKELY);
              }
            });
    return leads;
  }

  boolean isNew(String id, double score) {
    long hash = Bytes.of(id).hash();
    return !listed.containsKey(hash) || (score >= LIKELY && !listed.get(hash));
  }
}
