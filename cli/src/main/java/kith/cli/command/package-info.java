/**
 * One class for each command. Its parsed arguments go in; files and a few lines of text come out.
 */
package kith.cli.command;
