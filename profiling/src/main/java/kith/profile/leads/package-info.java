/** Jobs: the clues of rings and known cases in, the ranked leads out. */
package kith.profile.leads;
