package kith.mapreduce.compat;

import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * Hides Hadoop's default settings files from the local runner. It parses their 500 KB of XML three
 * times for every job, only to overwrite them with the job's own file, which already has them all.
 */
public final class WithoutDefaults extends ClassLoader {
  public WithoutDefaults(ClassLoader parent) {
    super(parent);
  }

  @Override
  public @Nullable URL getResource(String name) {
    if (name.equals("core-default.xml")) {
      return WithoutDefaults.class.getResource("local-runner-default.xml");
    }
    return name.endsWith("-default.xml") ? null : super.getResource(name);
  }
}
