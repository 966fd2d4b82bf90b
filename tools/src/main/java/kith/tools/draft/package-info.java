/** Tables in, a first config for them out. */
package kith.tools.draft;
