#include "replay/recovery/losses.h"

#include "replay/output/output.h"

#include <inttypes.h>

void put_losses(struct json_writer *json, const struct salvage_report *report)
{
    json_put_uint(json_key(json, "lost"), report->lost_events);
    json_begin_array(json_key(json, "lostRanges"));
    for (uint32_t i = 0; i < report->lost.count; i++) {
        json_begin_object(json);
        json_put_uint(json_key(json, "first"), report->lost.items[i].first);
        json_put_uint(json_key(json, "last"), report->lost.items[i].last);
        json_end_object(json);
    }
    json_end_array(json);
}

void print_losses(const struct salvage_report *report)
{
    for (uint32_t i = 0; i < report->lost.count; i++)
        print_fact("Lost", "positions %" PRIu64 " to %" PRIu64, report->lost.items[i].first,
                   report->lost.items[i].last);
}

static void put_gamertags(struct json_writer *json, const struct names *gamertags)
{
    json_begin_array(json);
    for (uint32_t i = 1; i <= names_count(gamertags); i++)
        json_put_string(json, names_get(gamertags, i));
    json_end_array(json);
}

void put_note_losses(struct json_writer *json, const struct note_losses *losses)
{
    json_put_uint(json_key(json, "lostNotes"), losses->count);
    put_gamertags(json_key(json, "lostUsernames"), &losses->without_username);
    put_gamertags(json_key(json, "lostPasswords"), &losses->without_password);
}

void print_note_losses(const struct note_losses *losses)
{
    if (losses->count > 0)
        print_fact("Lost notes", "%" PRIu32 ", of usernames, passwords, texts or assets",
                   losses->count);
    for (uint32_t i = 1; i <= names_count(&losses->without_username); i++)
        print_fact("Lost", "the username of %s", names_get(&losses->without_username, i).data);
    for (uint32_t i = 1; i <= names_count(&losses->without_password); i++)
        print_fact("Lost", "the password of %s", names_get(&losses->without_password, i).data);
}
