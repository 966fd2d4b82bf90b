package kith.cluster.compat;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import kith.cluster.security.JobKey;
import org.apache.hadoop.conf.Configuration;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.server.ServerCnxn;
import org.apache.zookeeper.server.auth.ProviderRegistry;
import org.apache.zookeeper.server.auth.X509AuthenticationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Sets up ZooKeeper's TLS, which takes its keys only from files or from classes that system
 * properties name.
 */
public final class ZooKeeperTls implements Supplier<SSLContext> {
  private static final String SSL = "zookeeper.ssl.";
  private static final String PROVIDER = ProviderRegistry.AUTHPROVIDER_PROPERTY_PREFIX + "x509";

  private static volatile @Nullable SSLContext context;

  /** For Kith's own server and its clients. The one certificate names no host. */
  static void useJobKey(SSLContext ofJob) {
    context = ofJob;
    System.setProperty(SSL + "context.supplier.class", ZooKeeperTls.class.getName());
    System.setProperty(SSL + "enabledProtocols", JobKey.PROTOCOL);
    System.setProperty(SSL + "ciphersuites", "TLS_AES_128_GCM_SHA256");
    System.setProperty(SSL + "hostnameVerification", "false");
    System.setProperty(SSL + "clientAuth", "need");
  }

  /**
   * The server then asks a provider about each client's certificate, and the usual one wants a
   * trust store on disk.
   */
  static void admitCheckedClients() {
    System.setProperty(PROVIDER, AlreadyChecked.class.getName());
    ProviderRegistry.addOrUpdateProvider(PROVIDER);
  }

  /**
   * For the clients of a user's quorum: passes on the job's settings for TLS, and returns whether
   * they ask for it.
   */
  static boolean useSettings(Configuration conf) {
    conf.getPropsWithPrefix(SSL).forEach((name, value) -> System.setProperty(SSL + name, value));
    return conf.getBoolean(ZKClientConfig.SECURE_CLIENT, false);
  }

  @Override
  public SSLContext get() {
    return requireNonNull(context);
  }

  /** Admits whoever has passed the handshake. */
  public static final class AlreadyChecked extends X509AuthenticationProvider {
    public AlreadyChecked() {
      super(null, null);
    }

    @Override
    public KeeperException.Code handleAuthentication(ServerCnxn connection, byte[] data) {
      return KeeperException.Code.OK;
    }
  }
}
