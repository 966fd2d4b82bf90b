/** The figures of one run or of several in, a self-contained HTML page out. */
package kith.report;
