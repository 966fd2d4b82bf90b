/**
 * The compact network as mathematics: big keys, groups and ordinary edges in, the weight of any
 * pair out.
 */
package kith.core.network;
