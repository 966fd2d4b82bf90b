/** A Parquet file in, rows of text cells out. */
package kith.table.parquet;
