/**
 * The profile stage: a network and its communities in; profiles, CSV files and the digest for the
 * report out.
 */
package kith.profile;
