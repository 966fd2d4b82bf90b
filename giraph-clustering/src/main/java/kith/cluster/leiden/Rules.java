package kith.cluster.leiden;

import java.io.Serializable;

/**
 * What holds on all levels of one run.
 *
 * @param penalty what a pair of members costs, for each unit of the product of their masses
 * @param total the weight over all ordered pairs of customers
 * @param shift the bits that each weight has lost, so that the total fits in a long
 */
record Rules(Leiden settings, double penalty, double total, int shift) implements Serializable {}
