package kith.profile.digest;

import java.io.IOException;
import java.io.Serializable;
import kith.core.storage.JsonFiles;

/**
 * A {@link CommunityDetail} as the report's script reads it, and what decides whether it is shown.
 * The tasks write the JSON, so that the driver only has to choose.
 */
public record ShownCommunity(int rank, long id, double surprise, boolean hasNamedLead, String json)
    implements Serializable {
  static ShownCommunity of(CommunityDetail detail) throws IOException {
    return new ShownCommunity(
        detail.rank(),
        detail.id(),
        detail.surprise(),
        detail.hasNamedLead(),
        JsonFiles.ONE_LINE.writeValueAsString(detail));
  }
}
