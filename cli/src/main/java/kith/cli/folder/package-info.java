/** A run's folder. Finished stages go in, atomically and under a lock; checked stages come out. */
package kith.cli.folder;
