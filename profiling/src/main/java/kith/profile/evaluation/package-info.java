/** Jobs that measure a run's quality, and its agreement with a truth or another run. */
package kith.profile.evaluation;
