/* The mistakes in an event's declaration that the compiler cannot see. */
#include "events/event.h"
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>

/* Moves to the next declared event, starting from NULL. Returns false after the last. */
static bool next_event(const struct event_info **info)
{
    for (*info = *info ? *info + 1 : event_infos; *info < event_infos + EVENT_TAG_LIMIT; ++*info) {
        if ((*info)->name) return true;
    }
    return false;
}

Test(declarations, an_event_has_one_gamer_at_most_since_only_one_is_renumbered)
{
    for (const struct event_info *info = NULL; next_event(&info);) {
        int gamers = 0;
        for (const struct field_info *field = info->fields(); field->name; field++)
            gamers += field->type == FIELD_gamer;
        cr_expect_leq(gamers, 1, "%s has %d gamer fields", info->name, gamers);
    }
}

Test(declarations, a_call_takes_its_seat_as_its_first_field)
{
    for (const struct event_info *info = NULL; next_event(&info);) {
        /* These two give a seat out. */
        if (info->origin != ORIGIN_CALL || info == &event_infos[EVENT_sign_in] ||
            info == &event_infos[EVENT_account_sign_in])
            continue;
        for (const struct field_info *field = info->fields(); field->name; field++) {
            if (strcmp(field->name, "seat") != 0) continue;
            cr_expect(field == info->fields() && field->type == FIELD_u32,
                      "%s must begin with FIELD(u32, seat)", info->name);
        }
    }
}

Test(declarations, no_field_has_a_name_that_the_json_of_every_event_uses)
{
    /* A `session` and a `sequence` are rendered under other names. */
    static const char *const taken[] = {"type",     "ticks",       "update",       "gamertag",
                                        "position", "stamp_ticks", "fact_session", "fact_sequence"};
    for (const struct event_info *info = NULL; next_event(&info);) {
        for (const struct field_info *field = info->fields(); field->name; field++) {
            for (size_t i = 0; i < COUNT_OF(taken); i++)
                cr_expect_str_neq(field->name, taken[i], "%s.%s", info->name, field->name);
        }
    }
}

Test(declarations, the_family_agrees_with_the_origin_and_the_scope)
{
    for (const struct event_info *info = NULL; next_event(&info);) {
        if (info->family == FAMILY_SERVER)
            cr_expect(info->scope == SCOPE_STORED && info->origin != ORIGIN_CALL,
                      "%s: a server has no session to fold it, and no game to call it", info->name);
        else if (info->family != FAMILY_CORE)
            cr_expect_eq(info->scope, SCOPE_SESSION, "%s: a game's fact must be CORE", info->name);
        if (info->family == FAMILY_ROW)
            cr_expect_eq(info->origin, ORIGIN_INPUT, "%s: a row comes from the server", info->name);
    }
}

static const char *encoding_of(enum field_type type)
{
    /* decimal_test.c shows that these two encode a whole number so. */
    if (type == FIELD_decimal || type == FIELD_weighted) return "signed";
    static const char *const names[] = {
        [FIELD_i32] = "signed",  [FIELD_i64] = "signed",      [FIELD_ticks] = "signed",
        [FIELD_gamer] = "gamer", [FIELD_text] = "text",       [FIELD_bytes] = "bytes",
        [FIELD_key] = "key",     [FIELD_columns] = "columns", [FIELD_parts] = "parts"};
    return type < COUNT_OF(names) && names[type] ? names[type] : "varint";
}

Test(declarations, a_released_event_keeps_its_tag_its_name_and_its_fields)
{
    char *released = read_text(SOURCE_ROOT "/tests/fixtures/release-1/events.txt");
    for (char *line = strtok(released, "\n"); line; line = strtok(NULL, "\n")) {
        uint32_t tag = (uint32_t)strtoul(line, NULL, 10);
        cr_assert(event_tag_is_known(tag), "this event is gone: %s", line);
        char shape[512];
        int size = snprintf(shape, sizeof shape, "%u %s", tag, event_infos[tag].name);
        for (const struct field_info *field = event_infos[tag].fields(); field->name; field++)
            size += snprintf(shape + size, sizeof shape - (size_t)size, " %s:%s", field->name,
                             encoding_of(field->type));
        cr_expect_str_eq(shape, line, "a new shape needs a new tag:\n  was %s\n  is  %s", line,
                         shape);
    }
    free(released);
}

Test(declarations, the_format_page_lists_every_event_with_its_family)
{
    static const char *const families[] = {
        [FAMILY_CORE] = "core",  [FAMILY_GUIDE] = "guide", [FAMILY_ONLINE] = "online",
        [FAMILY_ROW] = "row",    [FAMILY_MATCH] = "match", [FAMILY_SERVER] = "server",
        [FAMILY_VOICE] = "voice"};
    char *page = read_text(SOURCE_ROOT "/docs/format.md");
    for (const struct event_info *info = NULL; next_event(&info);) {
        cr_assert_lt(info->family, COUNT_OF(families));
        char row[96];
        (void)snprintf(row, sizeof row, "| %d | `%s` | %s |", (int)(info - event_infos), info->name,
                       families[info->family]);
        cr_expect(strstr(page, row), "docs/format.md lacks the row \"%s\"", row);
    }
    free(page);
}
