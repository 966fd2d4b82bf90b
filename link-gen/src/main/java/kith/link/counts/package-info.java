/** What the jobs count of rows and keys in, the stage's report out. */
package kith.link.counts;
