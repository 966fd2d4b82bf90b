package kith.cli.session;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.PrivilegedExceptionAction;
import kith.core.Work;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;

/**
 * A process that has tokens and no ticket goes by its account's name, but the cluster knows it as
 * the tokens' owner. YARN refuses a job if the two differ.
 */
public final class TokenOwner {
  private TokenOwner() {}

  /** Does the work as the user whom the cluster will see. */
  @CanIgnoreReturnValue
  public static <T> T actAs(Work<T> work) throws IOException {
    UserGroupInformation current = UserGroupInformation.getCurrentUser();
    if (UserGroupInformation.isSecurityEnabled() && !current.hasKerberosCredentials()) {
      for (Token<?> token : current.getCredentials().getAllTokens()) {
        if (token.decodeIdentifier() instanceof AbstractDelegationTokenIdentifier issued
            && !issued.getOwner().toString().equals(current.getUserName())) {
          UserGroupInformation owner =
              UserGroupInformation.createRemoteUser(issued.getOwner().toString());
          owner.addCredentials(current.getCredentials());
          try {
            return owner.doAs((PrivilegedExceptionAction<T>) work::run);
          } catch (InterruptedException e) {
            throw new InterruptedIOException("interrupted");
          }
        }
      }
    }
    return work.run();
  }
}
