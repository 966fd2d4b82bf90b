/**
 * Shared keys in; which of them households explain, how rare the others are, and the rings among
 * those, out. Nothing here knows Hadoop. docs/rings.md gives the reasoning.
 */
package kith.profile.rings.model;
