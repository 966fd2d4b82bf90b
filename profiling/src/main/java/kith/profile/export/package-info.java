/** Job: a run's network, or a part of it, in the formats of other graph tools. */
package kith.profile.export;
