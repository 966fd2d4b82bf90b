package kith.table.parquet;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kith.table.file.ColumnMap;
import kith.table.file.Piece;
import kith.table.file.Row;
import kith.table.file.TextFiles;
import kith.table.value.TypedCells;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** One row group of a Parquet file. Only the wanted columns are read. */
public record ParquetPiece(
    String file,
    ColumnMap columns,
    ZoneId zone,
    int rowGroup,
    long rowsBefore,
    long offset,
    long bytes)
    implements Piece {
  /** The Julian day of 1970-01-01. Hive and Impala store timestamps by it. */
  private static final int JULIAN_EPOCH = 2_440_588;

  /** About what a cell takes as text, however well it was encoded. */
  private static final int CELL_BYTES = 12;

  private static ParquetFileReader open(Configuration conf, Path file) throws IOException {
    return ParquetFileReader.open(
        HadoopInputFile.fromPath(file, conf),
        HadoopReadOptions.builder(conf, file)
            .withCodecFactory(new ParquetCodecs(conf))
            .usePageChecksumVerification()
            .build());
  }

  public static ImmutableList<String> names(Configuration conf, Path file) throws IOException {
    try (ParquetFileReader reader = open(conf, file)) {
      return reader.getFileMetaData().getSchema().getFields().stream()
          .map(Type::getName)
          .collect(toImmutableList());
    }
  }

  public static List<Piece> of(Configuration conf, Path file, ColumnMap columns, ZoneId zone)
      throws IOException {
    List<Piece> pieces = new ArrayList<>();
    long rows = 0;
    try (ParquetFileReader reader = open(conf, file)) {
      for (BlockMetaData group : reader.getRowGroups()) {
        pieces.add(
            new ParquetPiece(
                file.toString(),
                columns,
                zone,
                pieces.size(),
                rows,
                group.getStartingPos(),
                group.getRowCount() * columns.positions().length() * CELL_BYTES));
        rows += group.getRowCount();
      }
    }
    return pieces;
  }

  @Override
  public String unit() {
    return "record";
  }

  @Override
  public void read(Configuration conf, Row row, Listener listener) throws IOException {
    if (bytes == 0) {
      return;
    }
    try (ParquetFileReader reader = open(conf, new Path(file))) {
      int[] slots = columns.prepare(row);
      List<Type> fields =
          Arrays.stream(slots)
              .map(columns.positions()::get)
              .mapToObj(reader.getFileMetaData().getSchema()::getType)
              .toList();
      for (Type field : fields) {
        if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
          throw TypedCells.unusable(file, field.getName());
        }
      }
      MessageType wanted = new MessageType("row", fields.stream().distinct().toList());
      reader.setRequestedSchema(wanted);
      PageReadStore pages = reader.readRowGroup(rowGroup);
      ColumnReadStoreImpl store =
          new ColumnReadStoreImpl(
              pages,
              new DummyRecordConverter(wanted).getRootConverter(),
              wanted,
              reader.getFileMetaData().getCreatedBy());
      ColumnReader[] readers =
          wanted.getColumns().stream().map(store::getColumnReader).toArray(ColumnReader[]::new);
      int[] readerOfField =
          fields.stream().mapToInt(field -> wanted.getFieldIndex(field.getName())).toArray();
      long[] done = {0};
      listener.watch(() -> (double) done[0] / pages.getRowCount());
      boolean more = true;
      for (long position = rowsBefore + 1;
          more && position <= rowsBefore + pages.getRowCount();
          position++) {
        for (int field = 0; field < slots.length; field++) {
          row.column(slots[field]).set(text(readers[readerOfField[field]]));
        }
        done[0]++;
        more = listener.row(position);
        for (ColumnReader column : readers) {
          column.consume();
        }
      }
    } catch (ParquetRuntimeException e) {
      throw TextFiles.damaged(file, e);
    }
  }

  private String text(ColumnReader column) {
    ColumnDescriptor descriptor = column.getDescriptor();
    if (column.getCurrentDefinitionLevel() < descriptor.getMaxDefinitionLevel()) {
      return "";
    }
    LogicalTypeAnnotation logical = descriptor.getPrimitiveType().getLogicalTypeAnnotation();
    return switch (descriptor.getPrimitiveType().getPrimitiveTypeName()) {
      case INT32 ->
          whole(
              isUnsigned(logical)
                  ? Integer.toUnsignedLong(column.getInteger())
                  : column.getInteger(),
              logical);
      case INT64 -> whole(column.getLong(), logical);
      case INT96 -> {
        ByteBuffer bytes =
            ByteBuffer.wrap(column.getBinary().getBytes()).order(ByteOrder.LITTLE_ENDIAN);
        long seconds = Duration.ofDays(bytes.getInt(Long.BYTES) - JULIAN_EPOCH).toSeconds();
        yield TypedCells.timestamp(Instant.ofEpochSecond(seconds, bytes.getLong(0)), zone);
      }
      case FLOAT -> TypedCells.floating(column.getFloat());
      case DOUBLE -> TypedCells.floating(column.getDouble());
      case BOOLEAN -> Boolean.toString(column.getBoolean());
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal
              ? TypedCells.decimal(
                  new BigInteger(column.getBinary().getBytes()), decimal.getScale())
              : logical instanceof LogicalTypeAnnotation.UUIDLogicalTypeAnnotation
                  ? TypedCells.uuid(column.getBinary().getBytes())
                  : TypedCells.text(column.getBinary().getBytes());
    };
  }

  private static boolean isUnsigned(@Nullable LogicalTypeAnnotation logical) {
    return logical instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer
        && !integer.isSigned();
  }

  private String whole(long number, @Nullable LogicalTypeAnnotation logical) {
    if (logical instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
      return TypedCells.timestamp(
          number,
          switch (timestamp.getUnit()) {
            case MILLIS -> 1_000;
            case MICROS -> 1_000_000;
            case NANOS -> 1_000_000_000;
          },
          timestamp.isAdjustedToUTC() ? zone : ZoneOffset.UTC);
    }
    if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      return TypedCells.decimal(BigInteger.valueOf(number), decimal.getScale());
    }
    return logical instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation
        ? TypedCells.day(number)
        : isUnsigned(logical) ? Long.toUnsignedString(number) : Long.toString(number);
  }
}
