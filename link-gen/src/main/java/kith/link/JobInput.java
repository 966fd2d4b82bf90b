package kith.link;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kith.link.rows.SpooledMappers;
import kith.mapreduce.JobOutput;
import kith.mapreduce.block.Layout;
import kith.mapreduce.task.Source;
import kith.mapreduce.task.Spool;
import kith.table.RowMapper;
import kith.table.Tables;
import kith.table.config.Table;
import org.apache.hadoop.conf.Configuration;

/**
 * What one of the first jobs is to read: tables through its mappers, and spools of earlier jobs.
 */
public final class JobInput {
  private final String name;
  private final ListMultimap<Table, RowMapper> mappers;
  private final Layout layout;
  private final List<Spool> spools = new ArrayList<>();

  /** {@code name} is that of its spools. */
  JobInput(String name, ListMultimap<Table, RowMapper> mappers, Layout layout) {
    this.name = name;
    this.mappers = LinkedListMultimap.create(mappers);
    this.layout = layout;
  }

  /** Hands its mappers of a table to an earlier job that reads the table anyway. */
  Stream<RowMapper> ride(Table table) {
    ImmutableList<RowMapper> riders = ImmutableList.copyOf(mappers.removeAll(table));
    return riders.isEmpty() ? Stream.of() : Stream.of(new SpooledMappers(riders, name, layout));
  }

  void addFrom(Configuration conf, JobOutput job) throws IOException {
    add(job.spools(conf, name));
  }

  void add(List<Spool> more) {
    spools.addAll(more);
  }

  public List<Spool> spools() {
    return spools;
  }

  List<Source> sources(Tables tables) {
    List<Source> sources = tables.sources(mappers);
    sources.addAll(spools);
    return sources;
  }
}
