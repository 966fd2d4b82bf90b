/**
 * A table's rows in; its distinct records, cleaned, numbered and stored for the other jobs, out.
 */
package kith.link.match.read;
