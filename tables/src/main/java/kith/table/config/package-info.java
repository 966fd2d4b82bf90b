/** One entry of a config's {@code tables} in, the settings of that table out. */
package kith.table.config;
