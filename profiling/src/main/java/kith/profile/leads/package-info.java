/**
 * Communities with known cases in, their other members out, the most surprising community first.
 */
package kith.profile.leads;
