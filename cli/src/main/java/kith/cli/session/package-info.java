/** What a command has while it runs: the terminal, the log, scratch space and jobs. */
package kith.cli.session;
