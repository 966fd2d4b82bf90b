/** Job: keys' holders and listed pairs in; big keys, medium keys and pairs of customers out. */
package kith.link.keys;
