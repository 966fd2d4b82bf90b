/**
 * Record matching. Rows of people or firms in; which ids are one person, how likely and why, out.
 * {@link kith.link.match.RecordMatcher} lists the jobs.
 */
package kith.link.match;
