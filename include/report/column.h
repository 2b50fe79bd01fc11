/* What a column of a report holds. */
#ifndef CYCLES_REPORT_COLUMN_H_
#define CYCLES_REPORT_COLUMN_H_

/* The last two are fractions, which a table shows as percentages. */
enum cycles_column_type_ {
    CYCLES_TEXT_,
    CYCLES_FLAG_,
    CYCLES_COUNT_,
    CYCLES_NUMBER_,
    CYCLES_PERCENT_,
    CYCLES_SIGNED_PERCENT_
};

struct cycles_column_ {
    const char *heading; /* in a table, or NULL */
    const char *key;     /* in CSV and JSON, or NULL */
    enum cycles_column_type_ type;
    int is_optional; /* a table leaves it out if every cell is unknown */
};

#endif
