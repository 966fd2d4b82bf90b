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
final class JobInput {
  private final String spool;
  private final ListMultimap<Table, RowMapper> mappers;
  private final List<Source> spools = new ArrayList<>();
  private final boolean needed;

  JobInput(String spool, ListMultimap<Table, RowMapper> mappers) {
    this.spool = spool;
    this.mappers = LinkedListMultimap.create(mappers);
    needed = !mappers.isEmpty();
  }

  /** Whether it has any table of its own. */
  boolean hasTables() {
    return needed;
  }

  /** Hands its mappers of a table to an earlier job that reads the table anyway. */
  Stream<RowMapper> ride(Table table, Layout layout) {
    ImmutableList<RowMapper> riders = ImmutableList.copyOf(mappers.removeAll(table));
    return riders.isEmpty() ? Stream.of() : Stream.of(new SpooledMappers(riders, spool, layout));
  }

  void addFrom(Configuration conf, JobOutput job) throws IOException {
    add(job.spools(conf, spool));
  }

  void add(List<Spool> more) {
    spools.addAll(more);
  }

  List<Source> sources(Tables tables) {
    List<Source> sources = tables.sources(mappers);
    sources.addAll(spools);
    return sources;
  }
}
