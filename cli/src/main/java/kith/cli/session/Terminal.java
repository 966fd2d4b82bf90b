package kith.cli.session;

import java.io.PrintWriter;
import org.apache.hadoop.conf.Configuration;

/** What a command runs with: Hadoop's settings, a place for results and a place for progress. */
public record Terminal(Configuration conf, PrintWriter out, PrintWriter err) {}
