package kith.cluster.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What passes through the master between two supersteps: sums that every slice adds to and then
 * hears, and messages to or from the algorithm's {@link Master}.
 */
public record Aggregate(Map<String, Long> sums, List<Message> messages) {
  public static Aggregate empty() {
    return new Aggregate(new HashMap<>(), new ArrayList<>());
  }

  @CanIgnoreReturnValue
  public Aggregate add(Aggregate other) {
    other.sums.forEach((name, amount) -> sums.merge(name, amount, Long::sum));
    messages.addAll(other.messages);
    return this;
  }

  /** What the slices hear next, given that this is what they have all sent. */
  public Aggregate answer(@Nullable Master master) {
    List<Message> answers = new ArrayList<>();
    if (master != null && !messages.isEmpty()) {
      Mailbox mail = new Mailbox(0, 1, List.of(), this);
      master.answer(mail);
      mail.dispatch((slice, message) -> answers.add(message));
    }
    return new Aggregate(sums, answers);
  }
}
