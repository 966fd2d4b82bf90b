package kith.core.stage;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import kith.core.avro.Customer;
import kith.core.avro.Edge;
import kith.core.avro.GroupMember;
import kith.core.avro.MemberProfile;
import kith.core.avro.Membership;
import kith.core.avro.RecordId;
import kith.core.codec.WireRecord;
import kith.core.collect.Bytes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;

/** The cursors against Avro's own encoder, on random records of today's schemas. */
class CursorsTest {
  @Test
  void customers() throws IOException {
    assertReads(
        Customer.getClassSchema(),
        Cursors.OfCustomers::new,
        cursor -> new Customer(cursor.id.toString(), cursor.label.toString()));
  }

  @Test
  void records() throws IOException {
    assertReads(
        RecordId.getClassSchema(),
        Cursors.OfRecords::new,
        cursor -> new RecordId(cursor.id.toString(), cursor.position));
  }

  @Test
  void members() throws IOException {
    assertReads(
        GroupMember.getClassSchema(),
        Cursors.OfMembers::new,
        cursor -> new GroupMember(cursor.customer, cursor.of));
    assertReads(
        Membership.getClassSchema(),
        Cursors.OfMembers::new,
        cursor -> new Membership(cursor.customer, cursor.of));
  }

  @Test
  void profiles() throws IOException {
    List<GenericRecord> members = randomRecords(MemberProfile.getClassSchema());
    // A community's id fits an int.
    members.forEach(member -> member.put("community", (long) member.get("community") >>> 33));
    assertThat(read(members, Cursors.OfProfiles::new, cursor -> cursor.id + " " + cursor.community))
        .hasSize(300)
        .isEqualTo(
            members.stream()
                .map(member -> member.get("customer") + " " + member.get("community"))
                .toList());
  }

  @Test
  void edges() throws IOException {
    assertReads(Edge.getClassSchema(), StoredEdge::new, StoredEdge::toEdge);
  }

  private static <T extends WireRecord> void assertReads(
      Schema schema, BiFunction<Schema, Bytes, T> opener, Function<T, SpecificRecord> copy)
      throws IOException {
    List<GenericRecord> written = randomRecords(schema);
    assertThat(read(written, opener, cursor -> copy.apply(cursor).toString()))
        .hasSize(300)
        .isEqualTo(written.stream().map(Object::toString).toList());
  }

  private static List<GenericRecord> randomRecords(Schema schema) {
    return Streams.stream(new RandomData(schema, 300, 1L)).map(GenericRecord.class::cast).toList();
  }

  /** What a cursor shows of each record, after Avro has written them. */
  private static <T extends WireRecord> List<String> read(
      List<GenericRecord> records, BiFunction<Schema, Bytes, T> opener, Function<T, String> show)
      throws IOException {
    Schema schema = records.get(0).getSchema();
    ByteArrayOutputStream block = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(block, null);
    for (GenericRecord record : records) {
      new GenericDatumWriter<>(schema).write(record, encoder);
    }
    List<String> read = new ArrayList<>();
    for (T cursor = opener.apply(schema, Bytes.of(block.toByteArray())); cursor.next(); ) {
      read.add(show.apply(cursor));
    }
    return read;
  }
}
