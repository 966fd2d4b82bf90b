package kith.cluster.compat;

import io.netty.channel.EventLoopGroup;
import java.lang.reflect.Proxy;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.giraph.graph.GraphTaskManager;

/**
 * Giraph stops its event loops one after another with Netty's default quiet period, which idles for
 * eight seconds a job, and has no setting for it. This swaps each loop in its private field for one
 * that stops at once. By then every request has been answered.
 */
final class NettyShutdown {
  private NettyShutdown() {}

  static void hurry(GraphTaskManager<?, ?, ?> manager) throws InterruptedException {
    try {
      Object worker = FieldUtils.readField(manager, "serviceWorker", true);
      if (worker != null) {
        hurry(field(worker, "workerClient"), field(worker, "workerServer"));
      }
      Object master = FieldUtils.readField(manager, "serviceMaster", true);
      if (master != null) {
        // The master's own thread makes its server and then its client.
        Thread thread = (Thread) field(manager, "masterThread");
        while (FieldUtils.readField(master, "masterClient", true) == null) {
          thread.join(10);
          if (!thread.isAlive()) {
            return;
          }
        }
        hurry(field(master, "masterClient"), field(master, "masterServer"));
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("not the Giraph that Kith was built with", e);
    }
  }

  private static void hurry(Object client, Object server) throws IllegalAccessException {
    replace(field(client, "nettyClient"), "workerGroup");
    replace(field(server, "nettyServer"), "bossGroup");
    replace(field(server, "nettyServer"), "workerGroup");
  }

  private static void replace(Object owner, String name) throws IllegalAccessException {
    EventLoopGroup loops = (EventLoopGroup) field(owner, name);
    Object hurried =
        Proxy.newProxyInstance(
            NettyShutdown.class.getClassLoader(),
            new Class<?>[] {EventLoopGroup.class},
            (proxy, method, arguments) ->
                method.getName().equals("shutdownGracefully")
                    ? loops.shutdownGracefully(0, 5, TimeUnit.SECONDS)
                    : method.invoke(loops, arguments));
    FieldUtils.writeField(owner, name, hurried, true);
  }

  private static Object field(Object owner, String name) throws IllegalAccessException {
    return FieldUtils.readField(owner, name, true);
  }
}
