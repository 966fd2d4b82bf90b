package kith.cluster.compat;

import java.util.List;
import org.apache.giraph.bsp.BspInputSplit;
import org.apache.giraph.graph.Vertex;
import org.apache.giraph.io.VertexInputFormat;
import org.apache.giraph.io.VertexReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Makes empty vertices numbered from 0. Each loads its own data in its first superstep, which
 * spares Giraph from reading it on one worker and sending it to another.
 */
public final class NumberedVertices extends VertexInputFormat<IntWritable, Writable, NullWritable> {
  static final String COUNT = "kith.giraph.vertices";

  @Override
  public void checkInputSpecs(Configuration conf) {}

  @Override
  public List<InputSplit> getSplits(JobContext context, int hint) {
    return List.of(new BspInputSplit(0, 1));
  }

  @Override
  public VertexReader<IntWritable, Writable, NullWritable> createVertexReader(
      InputSplit split, TaskAttemptContext context) {
    int count = context.getConfiguration().getInt(COUNT, 0);
    return new VertexReader<>() {
      private int current = -1;

      @Override
      public void initialize(InputSplit ignored, TaskAttemptContext task) {}

      @Override
      public boolean nextVertex() {
        return ++current < count;
      }

      @Override
      public Vertex<IntWritable, Writable, NullWritable> getCurrentVertex() {
        Vertex<IntWritable, Writable, NullWritable> vertex = getConf().createVertex();
        vertex.initialize(new IntWritable(current), getConf().createVertexValue());
        return vertex;
      }

      @Override
      public float getProgress() {
        return 0;
      }

      @Override
      public void close() {}
    };
  }
}
