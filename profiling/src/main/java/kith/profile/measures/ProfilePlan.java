package kith.profile.measures;

import java.io.Serializable;
import kith.core.stage.Communities;
import kith.core.stage.Network;
import kith.profile.centrality.PathBudget;
import kith.profile.history.CommunityIds;
import kith.profile.leads.ShownLeads;

/** What the profile jobs are to do. */
public record ProfilePlan(
    Network network, Communities communities, PathBudget budget, CommunityIds ids, ShownLeads leads)
    implements Serializable {}
