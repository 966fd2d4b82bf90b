/** Collections over primitive arrays, for data that would be too large or slow as objects. */
package kith.core.collect;
