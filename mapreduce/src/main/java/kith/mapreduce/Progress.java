package kith.mapreduce;

/** Hears how far the jobs are. */
public interface Progress {

  /** Called often while a job runs. The fraction is NaN where the end cannot be foreseen. */
  void update(String job, double fraction);
}
