/* Reads the objects of a title's file, with messages that name the file, line and entry. */
#ifndef IO_FILES_TITLE_ENTRY_H
#define IO_FILES_TITLE_ENTRY_H

#include "events/codec.h"
#include "events/util/names.h"
#include "io/files/title.h"
#include "io/json/writer.h"

#define STEAM_ADVICE "this looks like a list of Steam's; convert it with `playlog import steam`"

/* The former keys of a file so far, and numbered alike, the keys of their entries. */
struct former_keys {
    struct names keys;
    struct names owners;
};

/* An entry is an object of the file's top-level array, or an object within that. */
struct title_entry {
    const char *path;
    uint32_t number; /* in the array, from 1 */
    struct span key; /* empty until it has been read */
    const struct json *object;
    struct names *earlier_keys; /* numbered as their entries are */
    struct former_keys *former_keys;
    struct encoder *parts;
    struct title_files *files; /* takes the remarks */
    playlog_error *error;
};

/* This describes one kind of file. */
struct title_format {
    const char *file_name;
    uint32_t entries_max;
    playlog_result (*read_entry)(struct title_entry *entry);
};

extern const struct title_format achievements_format;
extern const struct title_format leaderboards_format;

/* Takes the settings of Porting.json, and makes the title a port. */
playlog_result porting_read(const char *path, const struct json *root, struct title_files *files,
                            playlog_error *error);

/* Gives a standard board XNA's rule in a port. Elsewhere it objects if the entry needs that. */
void porting_set_defaults(const struct title_entry *entry, struct board_definition_event *board);

/* Adds those of XNA's standard boards that the title has not declared. */
playlog_result porting_add_boards(struct title_files *files, playlog_error *error);

/* entry_fail reports a fault of the entry, on the line of `where`. */
PRINTF_LIKE(3, 4)
void entry_format_error(const struct title_entry *entry, const struct json *where,
                        const char *format, ...);

#define entry_fail(entry, where, ...) \
    (entry_format_error((entry), (where), __VA_ARGS__), PLAYLOG_INVALID_TITLE)

/* Objects to something in the entry, and reads on. The format is a literal. */
#define entry_object(entry, format, ...)                                                 \
    remarks_add(&(entry)->files->objections, (entry)->key, "%s: " format, (entry)->path, \
                __VA_ARGS__)

/* Fails with a message that says what the member must be, and what it is instead. */
playlog_result entry_refuse(const struct title_entry *entry, const struct json *member,
                            const char *wanted);

enum unknown_members {
    UNKNOWN_IGNORED,
    UNKNOWN_REFUSED,
};

/* Checks that the entry is an object, with no known name in another case or misspelt. */
playlog_result entry_check_members(const struct title_entry *entry, struct vocabulary known,
                                   enum unknown_members unknown);

/* Returns whether a name is exactly one of these. */
bool is_known_member(const struct vocabulary *known, struct span name);

/*
 * Remarks on each member that is not `known`. It is an objection if the member plainly stands for a
 * known one, or is among those `elsewhere`, which belong to the object around this one.
 */
void entry_remark_on_unread(const struct title_entry *entry, struct vocabulary known,
                            struct vocabulary elsewhere);

/* Fails if the entry lacks this member. */
playlog_result entry_require(const struct title_entry *entry, const char *name);

/* A rule says which strings a member may hold. */
struct text_rule {
    bool (*allows)(struct span text);
    const char *description;
};

extern const struct text_rule key_rule;

/* Reads the required, unique member `key` into `entry->key`. */
playlog_result entry_read_key(struct title_entry *entry);

/* Each of these reads an optional member, and leaves `out` as it is when that is absent. */
playlog_result entry_read_text(const struct title_entry *entry, const char *name, size_t size_max,
                               struct span *out);
playlog_result entry_read_ruled_text(const struct title_entry *entry, const char *name,
                                     struct text_rule rule, struct span *out);
playlog_result entry_read_flag(const struct title_entry *entry, const char *name, bool *out);
playlog_result entry_read_count(const struct title_entry *entry, const char *name, uint32_t max,
                                uint32_t *out);
playlog_result entry_read_int(const struct title_entry *entry, const char *name, int64_t *out);
playlog_result entry_read_decimal(const struct title_entry *entry, const char *name,
                                  struct decimal *out);
playlog_result entry_read_word(const struct title_entry *entry, const char *name,
                               const struct vocabulary *words, uint32_t *out);

/* Reads `formerKeys` into parts, and checks that no key of the file has two meanings. */
playlog_result entry_read_former_keys(const struct title_entry *entry, bool is_board);

/* Appends a definition to `entry->parts`. */
playlog_result entry_put_part(const struct title_entry *entry, const struct event *part);

#endif
