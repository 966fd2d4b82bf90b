package kith.link.match.model;

import kith.link.match.compare.Comparison;

/**
 * Two records of the sample, compared.
 *
 * @param weight how many pairs of the whole table it stands for
 */
record TrainingPair(int a, int b, Comparison comparison, double weight) {}
