/** Tables, a config and a secret in; pseudonymised tables that give the same network out. */
package kith.tools.anonymize;
