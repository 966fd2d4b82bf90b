/** Job: a run's files in; an index that leads from a name or number to its records out. */
package kith.profile.index;
