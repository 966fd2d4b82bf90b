package kith.link.match;

import java.io.Serializable;
import kith.link.match.compare.Comparer;
import kith.link.match.compare.Fillers;
import kith.link.match.model.MatchModel;
import kith.link.match.model.Mixture;

/** All that a task needs to score records: a model, and how common the table's values are. */
record Scoring(MatchModel model, Fillers fillers, Comparer comparer, Mixture mixture)
    implements Serializable {}
