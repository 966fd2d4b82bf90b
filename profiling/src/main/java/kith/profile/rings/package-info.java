/**
 * A network in; its rings, with reasons and measures, and evidence for leads, out. {@link
 * kith.profile.rings.RingSearch} lists the jobs.
 */
package kith.profile.rings;
