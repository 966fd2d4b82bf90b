package kith.cluster.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import kith.cluster.giraph.Giraph;
import kith.core.InputException;
import kith.mapreduce.Jobs;
import kith.mapreduce.testing.LocalJobs;
import org.apache.giraph.conf.GiraphConstants;
import org.apache.giraph.graph.BasicComputation;
import org.apache.giraph.graph.Vertex;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuorumTest {
  @TempDir java.nio.file.Path folder;

  /** Checks from outside that its job's nodes are there and closed. */
  public static final class Pry
      extends BasicComputation<IntWritable, IntWritable, NullWritable, NullWritable> {
    @Override
    public void compute(
        Vertex<IntWritable, IntWritable, NullWritable> vertex, Iterable<NullWritable> messages) {
      try {
        pry(
            getConf(),
            getConf().get(GiraphConstants.BASE_ZNODE_KEY, "")
                + "/_hadoopBsp/"
                + getContext().getJobID());
      } catch (Exception | AssertionError e) {
        throw new IllegalStateException(e);
      }
      vertex.voteToHalt();
    }
  }

  private void runAndPry(Jobs jobs) throws Exception {
    Giraph giraph = new Giraph(jobs.conf(), folder.toFile());
    Job[] ran = new Job[1];
    giraph.run(
        jobs,
        "test",
        new Giraph.Size(1, 2, 0),
        job -> {
          GiraphConstants.COMPUTATION_CLASS.set(job.getConfiguration(), Pry.class);
          ran[0] = job;
        });
    assertThat(Iterables.toString(ran[0].getConfiguration()))
        .doesNotContain(JobAccess.generate(jobs.conf()).login());
  }

  private static void pry(Configuration conf, String state) throws Exception {
    assertThat(GiraphConstants.ZOOKEEPER_LIST.get(conf)).startsWith("127.0.0.1:");
    try (ZooKeeper stranger = stranger(GiraphConstants.ZOOKEEPER_LIST.get(conf))) {
      assertThatThrownBy(() -> stranger.getChildren(state, false))
          .isInstanceOf(KeeperException.NoAuthException.class);
      assertThatThrownBy(() -> stranger.setData(state + "/_masterJobState", new byte[1], -1))
          .isInstanceOf(KeeperException.NoAuthException.class);
      assertThatThrownBy(() ->
              stranger.create(
                  state + "/_haltComputation",
                  null,
                  Lists.newArrayList(new ACL(ZooDefs.Perms.ALL, ZooDefs.Ids.ANYONE_ID_UNSAFE)),
                  CreateMode.PERSISTENT))
          .isInstanceOf(KeeperException.NoAuthException.class);
    }
  }

  private static ZooKeeper stranger(String servers) throws IOException {
    ZKClientConfig plain = new ZKClientConfig();
    plain.setProperty(ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET, "ClientCnxnSocketNIO");
    return new ZooKeeper(servers, 10_000, event -> {}, plain);
  }

  @Test
  void strangersCannotReadOrChangeKithsOwnZooKeeper() throws Exception {
    Jobs jobs = LocalJobs.in(folder);
    runAndPry(jobs);
  }

  @Test
  void aUsersQuorumIsUsedPrivatelyAndLeftClean() throws Exception {
    ZooKeeperServer server = new ZooKeeperServer(folder.toFile(), folder.toFile(), 2000);
    ServerCnxnFactory connections =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    connections.startup(server);
    try {
      // A server in this JVM shares Giraph's list for open nodes, so its root gets one of its own.
      server
          .getZKDatabase()
          .getDataTree()
          .setACL(
              "/",
              List.of(
                  new ACL(ZooDefs.Perms.ALL - ZooDefs.Perms.ADMIN, ZooDefs.Ids.ANYONE_ID_UNSAFE)),
              0);
      Jobs jobs = LocalJobs.in(folder, "giraph.zkList=127.0.0.1:" + connections.getLocalPort());
      runAndPry(jobs);
      assertThat(server.getZKDatabase().getChildren("/", null, null)).containsExactly("zookeeper");
    } finally {
      connections.shutdown();
    }
  }

  @Test
  void aPasswordIsNotSentInClearBeyondLoopbackUnasked() throws IOException {
    try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      // The wildcard address does not count as loopback.
      assertThatThrownBy(
              () -> runAndPry(LocalJobs.in(folder, "giraph.zkList=0.0.0.0:" + own.getLocalPort())))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("zookeeper.client.secure");
    }
  }
}
