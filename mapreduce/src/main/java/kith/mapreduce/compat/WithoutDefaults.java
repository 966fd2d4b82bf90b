package kith.mapreduce.compat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.net.URL;
import kith.core.Work;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Hides Hadoop's default settings files on one machine. The local runner parses their 500 KB of XML
 * three times for every job, only to overwrite them with the job's own file. A dozen of Hadoop's
 * classes parse them once more each, for a setting whose default is also in the code.
 */
public final class WithoutDefaults extends ClassLoader {
  private WithoutDefaults(ClassLoader parent) {
    super(parent);
  }

  /** It hides them from each Configuration that the work makes anew, and not from {@code conf}. */
  @CanIgnoreReturnValue
  public static <T> T run(Configuration conf, Work<T> work) throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader loader = thread.getContextClassLoader();
    try {
      thread.setContextClassLoader(Embedded.isOn(conf) ? new WithoutDefaults(loader) : loader);
      return work.run();
    } finally {
      thread.setContextClassLoader(loader);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    if (name.equals("core-default.xml")) {
      return WithoutDefaults.class.getResource("local-runner-default.xml");
    }
    return name.endsWith("-default.xml") ? null : super.getResource(name);
  }
}
