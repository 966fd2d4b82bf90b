package kith.link.keys;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import kith.core.codec.Packer;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;

/**
 * Lets the explorer find a key that is typed in, though no file holds it. Under a key's fingerprint
 * the index has one of its holders. Keys are easy to guess, so the fingerprint is SipHash-2-4
 * (Aumasson and Bernstein, 2012) under a secret that only the run's owner can read.
 */
final class KeyFingerprints {
  static final String INDEX = "keys";
  static final int SECRET_BYTES = 16;

  /**
   * With the 32 bits of an entry's key and those of its bucket, these make a false match rare
   * beyond concern.
   */
  private static final int CHECK_BITS = 13;

  private final long k0;
  private final long k1;

  KeyFingerprints(byte[] secret) {
    ByteBuffer bytes = ByteBuffer.wrap(secret).order(ByteOrder.LITTLE_ENDIAN);
    k0 = bytes.getLong();
    k1 = bytes.getLong();
  }

  /**
   * Of a key's {@link Bytes#hash}. Guava's SipHash allocates at each call, and a run makes
   * millions.
   */
  long of(long hash) {
    long v0 = k0 ^ 0x736f6d6570736575L;
    long v1 = k1 ^ 0x646f72616e646f6dL;
    long v2 = k0 ^ 0x6c7967656e657261L;
    long v3 = k1 ^ 0x7465646279746573L;
    // The message, its length, and then two turns that finish.
    for (int turn = 0; turn < 4; turn++) {
      long word = turn == 0 ? hash : turn == 1 ? (long) Long.BYTES << 56 : 0;
      v3 ^= word;
      v2 ^= turn == 2 ? 0xff : 0;
      for (int round = 0; round < 2; round++) {
        v0 += v1;
        v2 += v3;
        v1 = Long.rotateLeft(v1, 13) ^ v0;
        v3 = Long.rotateLeft(v3, 16) ^ v2;
        v0 = Long.rotateLeft(v0, 32) + v3;
        v2 += v1;
        v1 = Long.rotateLeft(v1, 17) ^ v2;
        v3 = Long.rotateLeft(v3, 21) ^ v0;
        v2 = Long.rotateLeft(v2, 32);
      }
      v0 ^= word;
    }
    return v0 ^ v1 ^ v2 ^ v3;
  }

  /** The value of an entry. */
  static final class Holder extends WireRecord {
    int customer;
    boolean shared;
    private int check;

    Holder(Unpacker values) {
      super(values);
    }

    static void write(Packer out, long fingerprint, int customer, boolean shared) {
      out.putInt(customer).putSmall(checkOf(fingerprint) << 1 | (shared ? 1 : 0));
    }

    private static int checkOf(long fingerprint) {
      return (int) (fingerprint >>> (Long.SIZE - CHECK_BITS));
    }

    boolean has(long fingerprint) {
      return check == checkOf(fingerprint);
    }

    @Override
    protected void read(Unpacker in) {
      customer = in.getInt();
      check = in.getSmall();
      shared = (check & 1) == 1;
      check >>= 1;
    }
  }
}
