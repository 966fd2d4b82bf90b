/** The entry points: a command line in, an exit status out. */
package kith.cli;
