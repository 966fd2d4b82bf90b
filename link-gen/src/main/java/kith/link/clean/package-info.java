/** Cleanings: a key as someone typed it in, the one spelling of all its variants out. */
package kith.link.clean;
