/** Communities, and perhaps a network, attributes or a truth, in; measures of their quality out. */
package kith.profile.quality;
