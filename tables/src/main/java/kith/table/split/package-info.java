/** Large text files in; pieces that start at a row, also among quoted line breaks, out. */
package kith.table.split;
