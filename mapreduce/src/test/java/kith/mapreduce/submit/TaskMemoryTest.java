package kith.mapreduce.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import kith.mapreduce.task.TaskOutOfMemoryException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.GenericOptionsParser;
import org.junit.jupiter.api.Test;

class TaskMemoryTest {
  private final Configuration conf = new JobConf();

  private TaskMemory given(String... options) throws IOException {
    conf.set("mapreduce.map.memory.mb", "1024", "the cluster");
    conf.set("mapreduce.map.java.opts", "-Xmx800m -Dsite=1", "the cluster");
    conf.setInt("yarn.scheduler.maximum-allocation-mb", 4000);
    new GenericOptionsParser(conf, options);
    return new TaskMemory(conf);
  }

  /** As Hadoop reads the settings. */
  private List<Object> containerAndOptions(TaskMemory memory, long wanted) {
    JobConf job = new JobConf(conf);
    memory.request(job, wanted);
    return List.of(
        job.getMemoryRequired(TaskType.MAP),
        job.getTaskJavaOpts(TaskType.MAP).strip().replaceAll(".* -Dsite", "-Dsite"));
  }

  @Test
  void theClustersSizeIsTheLeastAndItsLimitTheMost() throws IOException {
    TaskMemory memory = given();
    assertThat(containerAndOptions(memory, 500)).containsExactly(1024, "-Dsite=1 -Xmx800m");
    assertThat(containerAndOptions(memory, 1200)).containsExactly(1500, "-Dsite=1 -Xmx1200m");
    memory.growOrExplain(new TaskOutOfMemoryException("job", false, 1200));
    assertThat(containerAndOptions(memory, 500)).containsExactly(3000, "-Dsite=1 -Xmx2400m");
    memory.growOrExplain(new TaskOutOfMemoryException("job", false, 2400));
    assertThat(containerAndOptions(memory, 500)).containsExactly(4000, "-Dsite=1 -Xmx3200m");
    assertThatThrownBy(() -> memory.growOrExplain(new TaskOutOfMemoryException("job", false, 3200)))
        .hasMessageContaining("maximum-allocation-mb");
  }

  @Test
  void aContainerOnTheCommandLineIsNotUndoneByTheClustersHeap() throws IOException {
    TaskMemory memory = given("-D", "mapreduce.map.memory.mb=2000");
    assertThat(containerAndOptions(memory, 3000)).containsExactly(2000, "-Dsite=1 -Xmx1600m");
    assertThatThrownBy(() -> memory.growOrExplain(new TaskOutOfMemoryException("job", false, 1600)))
        .hasMessageContaining("-D mapreduce.map.memory.mb=4000");
  }

  @Test
  void aHeapOnTheCommandLineGetsAContainerThatHoldsIt() throws IOException {
    TaskMemory memory = given("-D", "mapreduce.map.java.opts=-Dsite=2 -Xmx2g");
    assertThat(containerAndOptions(memory, 3000)).containsExactly(2560, "-Dsite=2 -Xmx2048m");
    assertThatThrownBy(() -> memory.growOrExplain(new TaskOutOfMemoryException("job", false, 2048)))
        .hasMessageContaining("-D mapreduce.map.java.opts=-Xmx4096m");
  }
}
