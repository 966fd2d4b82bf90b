package kith.link.match.read;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import kith.core.codec.Packer;
import kith.core.collect.Bytes;
import kith.link.counts.LeftOut;
import kith.link.counts.RowCounts;
import kith.link.match.compare.FieldKind;
import kith.link.model.Matching;
import kith.link.model.PersonKey;
import kith.link.model.RowFilter;
import kith.mapreduce.block.Shuffle;
import kith.mapreduce.task.Task;
import kith.table.RowMapper;
import kith.table.Tables;
import kith.table.file.Row;
import kith.table.value.Column;
import kith.table.value.DateStyle;
import kith.table.value.Folding;
import org.jspecify.annotations.Nullable;

/**
 * Cleans each row, and sends it to the bucket of its values.
 *
 * @param dateStyles by the column of each date
 * @param link the number of the link whose rows these are; null if the customers' mapper counts
 *     them
 */
public record MatchMapper(
    Matching matching,
    RowFilter.Prepared where,
    ImmutableMap<String, DateStyle> dateStyles,
    @Nullable Integer link)
    implements RowMapper {
  /** Counts, for each field, the rows that have no usable value in it. */
  public static final String MISSING = "match/missing/";

  public static MatchMapper of(Matching matching, Tables tables, @Nullable Integer link)
      throws IOException {
    ImmutableMap.Builder<String, DateStyle> styles = ImmutableMap.builder();
    for (String column : Maps.filterValues(matching.fields(), FieldKind.DATE::equals).keySet()) {
      styles.put(column, tables.dateStyle(matching.table(), column).ofBirths());
    }
    return new MatchMapper(matching, matching.where().prepare(tables), styles.buildOrThrow(), link);
  }

  @Override
  public Handler open(Task task, Shuffle out, Row row, int piece) {
    Column id = row.column(matching.id());
    Column person = matching.person() == null ? null : row.column(matching.person());
    FieldReader[] fields =
        matching.fields().entrySet().stream()
            .map(field ->
                new FieldReader(
                    field.getValue(), row.column(field.getKey()), dateStyles.get(field.getKey())))
            .toArray(FieldReader[]::new);
    long[] missing = new long[fields.length];
    BooleanSupplier passes = where.on(row);
    RowCounts counts = new RowCounts(Objects.requireNonNullElse(link, RowCounts.CUSTOMERS));
    Folding folding = new Folding();
    Packer values = new Packer();
    Bytes view = new Bytes();
    return new Handler() {
      @Override
      public void map(long position) throws IOException {
        if (!counts.admits(passes.getAsBoolean(), !id.isMissing())) {
          return;
        }
        Bytes name = id.identifier();
        values.clear();
        for (int field = 0; field < fields.length; field++) {
          Bytes value = fields[field].read();
          missing[field] += value.length() == 0 ? 1 : 0;
          values.putRaw(value).putByte(StoredRecord.SEPARATOR);
        }
        if (values.size() == fields.length) {
          counts.leaveOut(LeftOut.NO_KEY);
          return;
        }
        if (person != null && !person.lacksKey()) {
          values.putRaw(folding.fold(PersonKey.OF_CODE, person.key(), false));
        }
        DistinctRecordsJob.CleanRow.send(out, values.packed(view), name);
      }

      @Override
      public void finish() {
        if (link != null) {
          RowCounts.report(task, counts);
        }
        for (int field = 0; field < fields.length; field++) {
          task.counts().add(MISSING + field, missing[field]);
        }
      }
    };
  }
}
