/** The geometry of the nearby links: coordinates in, distances and neighbourhoods out. */
package kith.link.geo;
