/**
 * The link stage: a config and its tables in, the compact network out. It chains the jobs of the
 * packages below.
 */
package kith.link;
