/* The calls of playlog/achievements.h, other than those for stats. */
#include "engine/client/client.h"
#include "engine/session/remote.h"
#include "engine/session/repeats.h"
#include "io/files/title.h"
#include "io/picture/picture.h"

#include <stdlib.h>

static playlog_result make_award(playlog_client *client, playlog_gamer gamer, const char *key,
                                 struct input *call)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    *call = (struct input){.event = {.type = EVENT_award, .award.seat = gamer}};
    return client_take_key(client, "playlog_award", "achievement's key", key,
                           &call->event.award.key);
}

/* Games send an award every frame, so this comes before the key is checked or the clock is read. */
static bool is_repeat_award(playlog_client *client, playlog_gamer gamer, const char *key,
                            uint64_t *awaits)
{
    return client && key && repeats_award(&client->session, gamer, span_of(key), awaits);
}

playlog_result playlog_award(playlog_client *client, playlog_gamer gamer, const char *key)
{
    uint64_t awaits = 0;
    if (is_repeat_award(client, gamer, key, &awaits) && awaits == 0) return PLAYLOG_OK;
    struct input call;
    TRY(make_award(client, gamer, key, &call));
    return client_call_and_wait(client, &call);
}

playlog_result playlog_begin_award(playlog_client *client, playlog_gamer gamer, const char *key,
                                   playlog_callback *done, void *user, playlog_operation *operation)
{
    if (operation) *operation = 0;
    struct continuation then = {done, user, operation};
    uint64_t awaits = 0;
    if (is_repeat_award(client, gamer, key, &awaits))
        return client_begin_repeat(client, awaits, then);
    struct input call;
    TRY(make_award(client, gamer, key, &call));
    return client_begin(client, &call, then);
}

static struct achievements_read *last_read(playlog_client *client, playlog_gamer gamer)
{
    return &client->achievements_reads[session_seat(&client->session, gamer)->player];
}

playlog_result playlog_get_achievements(playlog_client *client, playlog_gamer gamer,
                                        playlog_achievements **achievements)
{
    TRY(client_clear_place(client, achievements));
    struct span gamertag;
    TRY(client_find_gamer(client, gamer, &gamertag));
    if (seat_is_account(session_seat(&client->session, gamer)))
        return client_read_list(client, gamer, CALL_GET_ACHIEVEMENTS, achievements);
    const struct achievements_read *read = last_read(client, gamer);
    const struct operation *earlier = operation_find(&client->operations, read->operation);
    if (read->gamer == gamer && earlier && !earlier->is_complete)
        return fail(&client->error, PLAYLOG_INVALID_OPERATION,
                    "the achievements of %s are being read; wait until that call completes",
                    gamertag.data);

    struct viewer viewer = client_viewer(client);
    *achievements = view_achievements(&viewer, gamertag);
    return *achievements ? PLAYLOG_OK : fail_no_memory(&client->error);
}

playlog_result playlog_begin_get_achievements(playlog_client *client, playlog_gamer gamer,
                                              playlog_callback *done, void *user,
                                              playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (client && seat_is_account(session_seat(&client->session, gamer)))
        return client_begin_list(client, gamer, CALL_GET_ACHIEVEMENTS,
                                 (struct continuation){done, user, operation});
    playlog_achievements *achievements = NULL;
    TRY(playlog_get_achievements(client, gamer, &achievements));
    struct achievements_read *read = last_read(client, gamer);
    *read = (struct achievements_read){.gamer = gamer};
    return client_begin_read(client, achievements, (struct continuation){done, user, operation},
                             &read->operation);
}

const playlog_achievement *playlog_find_achievement(const playlog_achievements *achievements,
                                                    const char *key)
{
    for (uint32_t i = 0; achievements && key && i < achievements->count; i++) {
        if (strcmp(achievements->items[i]->key, key) == 0) return achievements->items[i];
    }
    return NULL;
}

/* Appends a catalog's picture as a PNG file. */
static playlog_result put_png(const char *directory, struct span name, struct buffer *out,
                              playlog_error *error)
{
    size_t start = out->size;
    TRY(title_read_picture(directory, name, out, error));
    struct span file = {out->data + start, out->size - start};
    if (!is_jpeg(file)) return PLAYLOG_OK;

    struct bitmap bitmap;
    playlog_result result = picture_read(file, &bitmap, error);
    if (result != PLAYLOG_OK)
        return fail(error, result, "the picture %.*s: %s", SPAN_PRINT(name), error->message);
    out->size = start;
    bool is_encoded = picture_encode_with(bitmap, ENCODE_QUICKLY, out);
    free(bitmap.pixels);
    return is_encoded ? PLAYLOG_OK : fail_no_memory(error);
}

/* The file is read in behind its description, so that the two are one allocation. */
static playlog_result read_picture(playlog_client *client, struct span name,
                                   playlog_picture **picture)
{
    struct buffer whole = {0};
    put_bytes(&whole, &(playlog_picture){0}, sizeof **picture);
    playlog_result result =
        whole.failed ? fail_no_memory(&client->error)
                     : put_png(client->title_directory.text, name, &whole, &client->error);
    if (result != PLAYLOG_OK) {
        buffer_free(&whole);
        return result;
    }
    *picture = (void *)whole.data;
    **picture = (playlog_picture){whole.size - sizeof **picture, *picture + 1};
    return PLAYLOG_OK;
}

playlog_result playlog_get_picture(playlog_client *client, const char *key,
                                   playlog_picture **picture)
{
    TRY(client_clear_place(client, picture));
    playlog_error *error = &client->error;
    if (!key) return fail(error, PLAYLOG_INVALID_ARGUMENT, "the achievement's key is NULL");
    if (!client->session.catalog.present || client->title_directory.text[0] == '\0')
        return fail(error, PLAYLOG_NOT_AVAILABLE,
                    "there are no pictures without a title directory that has "
                    "GamerServices/Achievements.json");
    const struct catalog_entry *entry = catalog_find(&client->session.catalog, span_of(key));
    if (!entry) {
        explain_unknown_achievement(client, span_of(key));
        return PLAYLOG_UNKNOWN_ACHIEVEMENT;
    }
    if (entry->definition.picture.size == 0)
        return fail(error, PLAYLOG_NOT_AVAILABLE, "the catalog names no picture for \"%s\"", key);

    return read_picture(client, entry->definition.picture, picture);
}
