package kith.core.storage;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableIntArray;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Java serialization for what a run passes to its own tasks and checkpoints. Nothing that outlives
 * a run is stored this way.
 */
public final class Serialized {
  private static final ObjectInputFilter OWN_TYPES =
      ObjectInputFilter.Config.createFilter(
          String.join(
              ";",
              "kith.**;java.lang.*;java.lang.invoke.SerializedLambda;java.util.*;java.time.*",
              // The jar renames these packages.
              ImmutableList.class.getPackageName() + ".*",
              ImmutableIntArray.class.getPackageName() + ".*",
              HashCommon.class.getPackageName() + ".**",
              "!*"));

  private Serialized() {}

  /** Flushes {@code out} and leaves it open. */
  public static void write(OutputStream out, Serializable value) throws IOException {
    ObjectOutputStream objects = new ObjectOutputStream(out);
    objects.writeObject(value);
    objects.flush();
  }

  public static void write(Configuration conf, Path file, Serializable value) throws IOException {
    try (OutputStream out = file.getFileSystem(conf).create(file)) {
      write(out, value);
    }
  }

  public static <T> T read(InputStream in, Class<T> type) throws IOException {
    ObjectInputStream objects = new ObjectInputStream(in);
    objects.setObjectInputFilter(OWN_TYPES);
    try {
      return type.cast(objects.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  public static <T> T read(Configuration conf, Path file, Class<T> type) throws IOException {
    try (InputStream in = file.getFileSystem(conf).open(file)) {
      return read(in, type);
    }
  }

  public static byte[] toBytes(Serializable value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    write(bytes, value);
    return bytes.toByteArray();
  }

  public static <T> T fromBytes(byte[] bytes, Class<T> type) throws IOException {
    return read(new ByteArrayInputStream(bytes), type);
  }
}
