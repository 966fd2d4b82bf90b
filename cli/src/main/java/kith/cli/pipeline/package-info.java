/** Takes a run through its stages: options in, a published folder and a summary out. */
package kith.cli.pipeline;
