package kith.tools.anonymize;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Keyed hashes for identifiers, and a keyed rotation for places. */
final class Pseudonyms {
  private static final int HASH_BYTES = 16;

  private final Mac mac;
  private final double[] rotation = new double[4];

  Pseudonyms(byte[] secret) {
    try {
      mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    // Three uniform numbers make a uniformly random unit quaternion (Shoemake, 1992).
    LongBuffer bits = ByteBuffer.wrap(mac.doFinal("rotation".getBytes(UTF_8))).asLongBuffer();
    double[] uniform =
        DoubleStream.generate(() -> (bits.get() >>> 11) * 0x1p-53).limit(3).toArray();
    for (int half = 0; half < 2; half++) {
      double length = Math.sqrt(half == 0 ? uniform[0] : 1 - uniform[0]);
      rotation[2 * half] = length * StrictMath.sin(2 * Math.PI * uniform[1 + half]);
      rotation[2 * half + 1] = length * StrictMath.cos(2 * Math.PI * uniform[1 + half]);
    }
  }

  /** Equal texts of different kinds get unrelated pseudonyms. */
  String of(String kind, String text) {
    return HexFormat.of()
        .formatHex(mac.doFinal((kind + "\0" + text).getBytes(UTF_8)), 0, HASH_BYTES);
  }

  /** A rotation keeps every distance, which a shift of latitude and longitude does not. */
  double[] rotate(double[] point) {
    double[] axis = Arrays.copyOf(rotation, 3);
    double[] once = cross(axis, point);
    double[] twice = cross(axis, once);
    return IntStream.range(0, 3)
        .mapToDouble(i -> point[i] + 2 * (rotation[3] * once[i] + twice[i]))
        .toArray();
  }

  private static double[] cross(double[] a, double[] b) {
    return new double[] {
      a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    };
  }
}
