package kith.link.type;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import java.util.Locale;
import kith.link.clean.Mailboxes;
import kith.link.model.HolderCurve;
import kith.link.model.KeyColumn;
import kith.link.model.KeyForm;
import kith.link.model.Link;
import kith.link.model.LinkSection;
import kith.link.model.SharedKeyLink;
import kith.table.Tables;

/** Customers who give the same e-mail address, if it looks real. */
record EmailLink(String name, double probability, KeyColumn keys, HolderCurve curve)
    implements SharedKeyLink {

  private static final CharMatcher FILLER = CharMatcher.anyOf("._-0123456789").precomputed();

  /** An office's address is real, but is as likely the agent's as the customer's. */
  private static final ImmutableSet<String> OFFICES =
      ImmutableSet.of(
          "info",
          "admin",
          "office",
          "contact",
          "sales",
          "support",
          "service",
          "agency",
          "agenzia",
          "ufficio",
          "segreteria",
          "amministrazione");

  private static final double OFFICE_WORTH = 0.5;

  static Link read(LinkSection link) {
    HolderCurve curve = link.curve(link.contactCurve());
    return new EmailLink(link.name(), link.probability(), link.keyColumn(), curve);
  }

  @Override
  public KeyForm form(Tables tables) {
    return Mailboxes::normalise;
  }

  @Override
  public double worthOfForm(String key) {
    return worth(key);
  }

  static double worth(String key) {
    if (!Mailboxes.isWellFormed(key)) {
      return 0;
    }
    String lower = key.toLowerCase(Locale.ROOT);
    String mailbox = lower.substring(0, lower.indexOf('@'));
    String host = lower.substring(lower.indexOf('@') + 1, lower.indexOf('.', mailbox.length()));
    if (Placeholders.isWord(FILLER.removeFrom(mailbox))
        || Placeholders.isTyped(mailbox)
        || Placeholders.isWord(host)
        || lower.endsWith(".invalid")) {
      return 0;
    }
    return OFFICES.contains(mailbox) ? OFFICE_WORTH : 1;
  }
}
