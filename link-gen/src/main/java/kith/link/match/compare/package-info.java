/** Cleaned values of two records in; how far each field agrees, and how rare that is, out. */
package kith.link.match.compare;
