/** A stored run and a question in, the answer for explain, evaluate, compare or export out. */
package kith.profile.query;
