package kith.profile.history;

import java.io.Serializable;
import kith.core.stage.Profiles;

/**
 * The run to continue. No id below {@code nextId} or {@code nextRing} is ever given out again.
 *
 * @param isRepeat whether it is this very run, made once already. What was new then stays new.
 */
public record Previous(Profiles profiles, long nextId, long nextRing, boolean isRepeat)
    implements Serializable {
  public boolean has(String dataSet) {
    return !profiles.files().parts(dataSet).isEmpty();
  }
}
