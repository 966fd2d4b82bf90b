package kith.core.config;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The table of customer records, and its columns.
 *
 * @param person records with one value here are one customer
 * @param minMatch the least share of a link's rows that must name a known record
 */
public record Customers(
    Table table, String id, @Nullable String person, @Nullable String registered, double minMatch)
    implements Serializable {}
