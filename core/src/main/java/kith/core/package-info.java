/**
 * What every module needs: the error for wrong input, masking, seeded hashing, and numbers for
 * people.
 */
package kith.core;
