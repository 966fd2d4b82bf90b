/** A table of addresses in, the same table with coordinates out. */
package kith.tools.geocode;
