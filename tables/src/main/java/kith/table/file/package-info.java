/**
 * What all formats share: a path goes in, and its files come out as pieces that a task can read.
 */
package kith.table.file;
