package kith.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableSetMultimap;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import kith.core.InputException;
import kith.mapreduce.testing.LocalJobs;
import kith.table.config.Table;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TypedFilesTest {
  private static final int ROWS = 3000;
  private static final int DAY = (int) LocalDate.of(2016, 1, 31).toEpochDay();
  private static final String[] COLUMNS = {"ID", "key", "day", "moment", "amount", "code"};

  @TempDir Path folder;

  private static List<List<String>> expected() {
    return IntStream.range(0, ROWS)
        .mapToObj(i ->
            List.of("" + i, i % 3 == 0 ? "" : "é" + i, "2016-01-31", "2016-01-31", "12.5", "7"))
        .toList();
  }

  @Test
  void avroIsReadInPiecesWithItsLogicalTypesAndNeverInPart() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "r", "fields": [{"name": "id", "type": "long"}, {"name": "key", "type": ["null", "string"]},
                  {"name": "day", "type": ["null", {"type": "int", "logicalType": "date"}]},
                  {"name": "moment", "type": {"type": "long", "logicalType": "timestamp-millis"}},
                  {"name": "amount", "type": {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 2}}, {"name": "code", "type": "double"}]}\
                """);
    Path file = folder.resolve("part-m-00000");
    try (DataFileWriter<GenericRecord> out =
        new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())
            .setSyncInterval(500)
            .setCodec(CodecFactory.snappyCodec())
            .create(schema, file.toFile())) {
      for (long i = 0; i < ROWS; i++) {
        out.append(
            new GenericRecordBuilder(schema)
                .set("id", i)
                .set("key", i % 3 == 0 ? null : "é" + i)
                .set("day", DAY)
                .set("moment", DAY * 86_400_000L)
                .set("amount", ByteBuffer.wrap(BigInteger.valueOf(1250).toByteArray()))
                .set("code", 7.0)
                .build());
      }
    }
    for (String pieceBytes : List.of("97", "1m")) {
      Configuration conf = new Configuration(Read.CONF);
      conf.set(Tables.PIECE_SETTING, pieceBytes);
      Table table = Read.table(file, "UTF-8", 0);
      assertThat(
              Read.rows(
                  new Tables(
                      conf,
                      ImmutableSetMultimap.<Table, String>builder().putAll(table, COLUMNS).build()),
                  table,
                  COLUMNS))
          .isEqualTo(expected());
    }
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 5000));
    assertThatThrownBy(() -> Read.rows(file, "id"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @EnumSource(names = {"SNAPPY", "GZIP", "ZSTD"})
  void parquetIsReadByRowGroupWithItsLogicalTypes(CompressionCodecName codec) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message r { required int64 id; optional binary key (STRING); required int32 day (DATE);"
                + " required int96 moment; required int32 amount (DECIMAL(6,2)); required double code; repeated int32 list; }");
    Path file = folder.resolve("000000_0");
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(LocalJobs.path(file))
            .withConf(Read.CONF)
            .withType(schema)
            .withRowGroupSize(4000L)
            .withCompressionCodec(codec)
            .build()) {
      for (long i = 0; i < ROWS; i++) {
        Group row =
            new SimpleGroup(schema)
                .append("id", i)
                .append("day", DAY)
                .append("moment", new NanoTime(2_440_588 + DAY, 0))
                .append("amount", 1250)
                .append("code", 7.0);
        out.write(i % 3 == 0 ? row : row.append("key", "é" + i));
      }
    }
    assertThat(Read.rows(file, COLUMNS)).isEqualTo(expected());
    assertThatThrownBy(() -> Read.rows(file, "list")).hasMessageContaining("'list' holds a list");
    assertThatThrownBy(() -> Read.rows(file, "kee")).hasMessageContaining("did you mean 'key'");
  }
}
