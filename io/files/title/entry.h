/* Reading the objects of a title's file, with messages that name the file, line and entry. */
#ifndef IO_FILES_TITLE_ENTRY_H
#define IO_FILES_TITLE_ENTRY_H

#include "events/codec.h"
#include "events/util/names.h"
#include "io/json/writer.h"

/* An object of the file's top-level array, or an object within that. */
struct entry {
    const char *path;
    uint32_t number; /* in the array, from 1 */
    struct span key; /* empty until it has been read */
    const struct json *object;
    struct names *earlier_keys; /* numbered as their entries are */
    struct encoder *parts;
    playlog_error *error;
};

/* What one kind of file holds. */
struct title_format {
    const char *file_name;
    uint32_t entries_max;
    playlog_result (*read_entry)(struct entry *entry);
};

extern const struct title_format achievements_format;
extern const struct title_format leaderboards_format;

PRINTF_LIKE(3, 4)
void entry_format_error(const struct entry *entry, const struct json *where, const char *format,
                        ...);

#define entry_fail(entry, where, ...) \
    (entry_format_error((entry), (where), __VA_ARGS__), PLAYLOG_INVALID_TITLE)

/* Says what the member must be, and what it is instead. */
playlog_result entry_refuse(const struct entry *entry, const struct json *member,
                            const char *wanted);

enum unknown_members {
    UNKNOWN_IGNORED,
    UNKNOWN_REFUSED,
};

/* Checks that it is an object. A name that is known but for its case or a slip is always refused.
 */
playlog_result entry_check_members(const struct entry *entry, struct vocabulary known,
                                   enum unknown_members unknown);

playlog_result entry_require(const struct entry *entry, const char *name);

/* Which strings a member may hold. */
struct text_rule {
    bool (*allows)(struct span text);
    const char *description;
};

/* Reads the required, unique member `key` into `entry->key`. */
playlog_result entry_read_key(struct entry *entry, struct text_rule rule);

/* Each of these leaves `out` as it is when the member is absent. */
playlog_result entry_read_text(const struct entry *entry, const char *name, size_t size_max,
                               struct span *out);
playlog_result entry_read_ruled_text(const struct entry *entry, const char *name,
                                     struct text_rule rule, struct span *out);
playlog_result entry_read_flag(const struct entry *entry, const char *name, bool *out);
playlog_result entry_read_count(const struct entry *entry, const char *name, uint32_t max,
                                uint32_t *out);
playlog_result entry_read_int(const struct entry *entry, const char *name, int64_t *out);
playlog_result entry_read_word(const struct entry *entry, const char *name,
                               const struct vocabulary *words, uint32_t *out);

playlog_result entry_put_part(const struct entry *entry, const struct event *part);

#endif
