package kith.cluster.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HexFormat;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.security.auth.x500.X500Principal;

/**
 * A key pair that is made for one job, with a certificate that it signs itself. The job's driver
 * and tasks all show that certificate, and trust no other.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record JobKey(byte[] privateKey, byte[] certificate) implements Serializable {
  public static final String PROTOCOL = "TLSv1.3";

  private static final int SEQUENCE = 0x30;
  private static final int BIT_STRING = 0x03;
  private static final int UTC_TIME = 0x17;
  private static final int GENERALIZED_TIME = 0x18;

  /** The store lives in memory alone, but wants a password. */
  private static final String UNUSED = "unused";

  public static JobKey generate() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair pair = generator.generateKeyPair();
      return new JobKey(pair.getPrivate().getEncoded(), selfSigned(pair));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * The least certificate of RFC 5280, which the JDK has no public way to make. It is valid for
   * ever, so that no clocks have to agree.
   */
  private static byte[] selfSigned(KeyPair pair) throws GeneralSecurityException {
    byte[] serialNumber = HexFormat.of().parseHex("020101");
    byte[] ecdsaWithSha256 = der(SEQUENCE, HexFormat.of().parseHex("06082a8648ce3d040302"));
    byte[] name = new X500Principal("CN=Kith job").getEncoded();
    byte[] validity =
        der(
            SEQUENCE,
            der(UTC_TIME, "700101000000Z".getBytes(UTF_8)),
            der(GENERALIZED_TIME, "99991231235959Z".getBytes(UTF_8)));
    byte[] signed =
        der(
            SEQUENCE,
            serialNumber,
            ecdsaWithSha256,
            name,
            validity,
            name,
            pair.getPublic().getEncoded());
    Signature signature = Signature.getInstance("SHA256withECDSA");
    signature.initSign(pair.getPrivate());
    signature.update(signed);
    return der(SEQUENCE, signed, ecdsaWithSha256, der(BIT_STRING, new byte[1], signature.sign()));
  }

  /** One value of up to 65,535 bytes, in the distinguished encoding rules of X.690. */
  private static byte[] der(int tag, byte[]... parts) {
    byte[] content = com.google.common.primitives.Bytes.concat(parts);
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    value.write(tag);
    if (content.length > 0xFF) {
      value.write(0x82);
      value.write(content.length >> Byte.SIZE);
    } else if (content.length > 0x7F) {
      value.write(0x81);
    }
    value.write(content.length);
    value.writeBytes(content);
    return value.toByteArray();
  }

  public SSLContext context() {
    try {
      Certificate[] chain = {
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(certificate))
      };
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      store.setKeyEntry(
          "job",
          KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(privateKey)),
          UNUSED.toCharArray(),
          chain);
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, UNUSED.toCharArray());
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance(PROTOCOL);
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
    }
  }
}
