/** What investigators have decided, kept for the next run. */
package kith.report.verdict;
