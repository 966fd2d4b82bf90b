/** The memberships of this run and the last in, lasting ids and a list of changes out. */
package kith.profile.history;
