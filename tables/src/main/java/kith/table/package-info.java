/**
 * Reads a user's tables. A table's settings go in; rows come out, in a job or in the driver, and
 * bad rows are set aside and counted.
 */
package kith.table;
