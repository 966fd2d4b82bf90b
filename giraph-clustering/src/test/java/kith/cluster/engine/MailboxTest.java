package kith.cluster.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.codec.Unpacker;
import kith.core.codec.WireRecord;
import org.junit.jupiter.api.Test;

class MailboxTest {
  private enum Sum {
    APPLES,
    PEARS
  }

  private static class Note extends WireRecord {
    int value;

    Note(Mailbox mail, Class<? extends Note> type) {
      super(mail.received(Channel.of(type)));
    }

    @Override
    protected void read(Unpacker in) {
      value = in.getInt();
    }
  }

  private static final class OtherNote extends Note {
    OtherNote(Mailbox mail) {
      super(mail, OtherNote.class);
    }
  }

  private static List<Integer> values(Note note) {
    List<Integer> values = new ArrayList<>();
    while (note.next()) {
      values.add(note.value);
    }
    return values;
  }

  private static List<Mailbox> start(int slices) {
    return IntStream.range(0, slices)
        .mapToObj(slice -> new Mailbox(slice, slices, List.of(), Aggregate.empty()))
        .toList();
  }

  /** Ends a superstep, and delivers the last slice's mail first. */
  private static List<Mailbox> deliver(List<Mailbox> sent) {
    ListMultimap<Integer, Message> inboxes = ArrayListMultimap.create();
    Aggregate all = Aggregate.empty();
    Lists.reverse(sent).forEach(mail -> all.add(mail.dispatch(inboxes::put)));
    return IntStream.range(0, sent.size())
        .mapToObj(slice -> new Mailbox(slice, sent.size(), inboxes.get(slice), all.answer(null)))
        .toList();
  }

  @Test
  void recordsArriveOnTheirOwnChannelInTheOrderOfTheirSenders() {
    List<Mailbox> mail = start(3);
    for (int slice = 0; slice < 3; slice++) {
      mail.get(slice).to(1, Channel.of(Note.class)).putInt(slice);
    }
    mail.get(2).toAll(Channel.of(OtherNote.class)).putInt(9);
    List<Mailbox> next = deliver(mail);
    assertThat(values(new Note(next.get(1), Note.class))).containsExactly(0, 1, 2);
    assertThat(values(new Note(next.get(0), Note.class))).isEmpty();
    assertThat(next).allSatisfy(each -> assertThat(values(new OtherNote(each))).containsExactly(9));
  }

  @Test
  void sumsAndBusynessReachEverySliceForOneSuperstep() {
    List<Mailbox> mail = start(2);
    mail.get(0).add(Sum.APPLES, 2);
    mail.get(1).add(Sum.APPLES, 3);
    mail.get(1).stayBusy();
    List<Mailbox> next = deliver(mail);
    assertThat(next.get(0).total(Sum.APPLES)).isEqualTo(5);
    assertThat(next.get(0).total(Sum.PEARS)).isZero();
    assertThat(next).allMatch(Mailbox::anyoneWasBusy);
    assertThat(deliver(next))
        .noneMatch(Mailbox::anyoneWasBusy)
        .allMatch(each -> each.total(Sum.APPLES) == 0);
  }

  @Test
  void aPhaseStartsInTheSuperstepInWhichTheOneBeforeEnds() throws IOException {
    Phase<Integer> second = (graph, mail) -> new Phase.Done<>(20);
    Phase<Integer> first = (graph, mail) -> second;
    Phase<Integer> both = first.then((result, graph, mail) -> new Phase.Done<>(result + 1));
    Phase<Integer> afterOne = both.step(null, null);
    assertThat(afterOne).isNotInstanceOf(Phase.Done.class);
    assertThat(afterOne.step(null, null)).isEqualTo(new Phase.Done<>(21));
  }
}
