/** What each stage stores and the next reads: the network, the communities and the profiles. */
package kith.core.stage;
