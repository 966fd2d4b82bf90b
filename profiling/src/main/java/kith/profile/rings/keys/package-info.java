/**
 * A network's edges and groups in; each shared key with its holders, and what else they share, out.
 */
package kith.profile.rings.keys;
