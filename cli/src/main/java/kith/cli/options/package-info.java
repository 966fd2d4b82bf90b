/** The options that several commands share: arguments in, checked settings out. */
package kith.cli.options;
