package kith.table.avro;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import kith.table.file.ColumnMap;
import kith.table.file.Piece;
import kith.table.file.Row;
import kith.table.file.TextFiles;
import kith.table.value.TypedCells;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The blocks of an Avro file that start within a range of its bytes. */
public record AvroPiece(String file, ColumnMap columns, ZoneId zone, long offset, long bytes)
    implements Piece {
  static {
    AvroCodecs.register();
  }

  /** Hadoop's own implements the cluster's Avro, and not the renamed one in the jar. */
  private record Input(FSDataInputStream in, long length) implements SeekableInput {
    @Override
    public void seek(long position) throws IOException {
      in.seek(position);
    }

    @Override
    public long tell() throws IOException {
      return in.getPos();
    }

    @Override
    public int read(byte[] buffer, int offset, int count) throws IOException {
      return in.read(buffer, offset, count);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  private static DataFileReader<GenericRecord> open(Configuration conf, Path file)
      throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    return new DataFileReader<>(
        new Input(fs.open(file), fs.getFileStatus(file).getLen()), new GenericDatumReader<>());
  }

  public static ImmutableList<String> names(Configuration conf, Path file) throws IOException {
    try (DataFileReader<GenericRecord> records = open(conf, file)) {
      return records.getSchema().getFields().stream()
          .map(Schema.Field::name)
          .collect(toImmutableList());
    }
  }

  public static List<Piece> of(FileStatus file, ColumnMap columns, ZoneId zone, long pieceBytes) {
    return LongStream.iterate(0, offset -> offset < file.getLen(), offset -> offset + pieceBytes)
        .<Piece>mapToObj(offset ->
            new AvroPiece(
                file.getPath().toString(),
                columns,
                zone,
                offset,
                Math.min(pieceBytes, file.getLen() - offset)))
        .toList();
  }

  @Override
  public String unit() {
    return offset == 0 ? "record" : "after byte " + offset + ", record";
  }

  @Override
  public void read(Configuration conf, Row row, Listener listener) throws IOException {
    try (DataFileReader<GenericRecord> records = open(conf, new Path(file))) {
      List<Schema.Field> fields = records.getSchema().getFields();
      records.sync(offset);
      listener.watch(() -> (double) (records.previousSync() - offset) / bytes);
      GenericRecord record = null;
      int[] slots = columns.prepare(row);
      for (long position = 1; records.hasNext() && !records.pastSync(offset + bytes); position++) {
        record = records.next(record);
        for (int slot : slots) {
          Schema.Field field = fields.get(columns.positions().get(slot));
          row.column(slot).set(text(field.name(), field.schema(), record.get(field.pos())));
        }
        if (!listener.row(position)) {
          return;
        }
      }
      // Avro takes a file that ends inside a block for one that ends before it.
      if (!records.pastSync(offset + bytes)
          && records.previousSync()
              < new Path(file).getFileSystem(conf).getFileStatus(new Path(file)).getLen()) {
        throw new AvroRuntimeException("the last block is incomplete");
      }
    } catch (AvroRuntimeException e) {
      throw TextFiles.damaged(file, e);
    }
  }

  private String text(String column, Schema declared, @Nullable Object value) {
    if (value == null) {
      return "";
    }
    Schema schema =
        declared.isUnion()
            ? declared.getTypes().get(GenericData.get().resolveUnion(declared, value))
            : declared;
    LogicalType logical = schema.getLogicalType();
    // By its name, because Avro drops logical types that are newer than itself.
    String kind = Strings.nullToEmpty(schema.getProp(LogicalType.LOGICAL_TYPE_PROP));
    return switch (schema.getType()) {
      case INT, LONG -> {
        long number = ((Number) value).longValue();
        yield kind.contains("timestamp")
            ? TypedCells.timestamp(
                number,
                kind.endsWith("millis")
                    ? 1_000
                    : kind.endsWith("micros") ? 1_000_000 : 1_000_000_000,
                kind.startsWith("local") ? ZoneOffset.UTC : zone)
            : kind.equals("date") ? TypedCells.day(number) : Long.toString(number);
      }
      case FLOAT, DOUBLE -> TypedCells.floating((Number) value);
      case BYTES, FIXED -> {
        byte[] raw =
            value instanceof ByteBuffer buffer
                ? Arrays.copyOfRange(
                    buffer.array(),
                    buffer.arrayOffset() + buffer.position(),
                    buffer.arrayOffset() + buffer.limit())
                : ((GenericFixed) value).bytes();
        yield logical instanceof LogicalTypes.Decimal decimal
            ? TypedCells.decimal(new BigInteger(raw), decimal.getScale())
            : kind.equals("uuid") && raw.length == 16 ? TypedCells.uuid(raw) : TypedCells.text(raw);
      }
      case RECORD, ARRAY, MAP -> throw TypedCells.unusable(file, column);
      default -> value.toString();
    };
  }
}
