/** A text file in, its dialect and rows out. */
package kith.table.csv;
