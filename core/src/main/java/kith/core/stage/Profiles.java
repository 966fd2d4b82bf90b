package kith.core.stage;

import java.io.IOException;
import java.io.Serializable;
import kith.core.avro.CommunityProfile;
import kith.core.avro.MemberProfile;
import kith.core.storage.AvroFiles;
import kith.core.storage.StageFiles;
import org.apache.hadoop.conf.Configuration;

/** Stored profiles: the rows of the two CSV files, as Avro, in no particular order. */
public record Profiles(StageFiles files) implements Serializable {
  public static final String MEMBERS = "members";
  public static final String COMMUNITIES = "communities";
  public static final String MEMBERS_CSV = "members.csv";
  public static final String COMMUNITIES_CSV = "communities.csv";

  public static final String RECORDS_CSV = "records.csv";
  public static final String RINGS = "rings";
  public static final String LEADS = "leads";
  public static final String CASES = "cases";
  public static final String CHANGES = "changes";
  public static final String RINGS_CSV = "rings.csv";
  public static final String RING_MEMBERS_CSV = "ring-members.csv";
  public static final String LEADS_CSV = "leads.csv";
  public static final String CHANGES_CSV = "changes.csv";

  public void readMembers(Configuration conf, AvroFiles.Visitor<MemberProfile> visitor)
      throws IOException {
    files.readAll(conf, MEMBERS, new MemberProfile(), visitor);
  }

  public void readCommunities(Configuration conf, AvroFiles.Visitor<CommunityProfile> visitor)
      throws IOException {
    files.readAll(conf, COMMUNITIES, new CommunityProfile(), visitor);
  }
}
