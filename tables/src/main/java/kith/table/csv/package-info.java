/** A text file in, its dialect and rows out, also where the file is cut among tasks. */
package kith.table.csv;
