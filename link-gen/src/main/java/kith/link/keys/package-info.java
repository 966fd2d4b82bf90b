/** Job: pairs of a key and its holder in; big keys, and the pairs under each small key, out. */
package kith.link.keys;
