/**
 * What the jobs need to know of any link: where its rows are, how its keys are spelt, and what they
 * are worth.
 */
package kith.link.model;
