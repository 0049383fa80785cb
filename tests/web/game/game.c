/* A game for the browser that does as its page says. The tests and the benchmark both drive it. */
#include "engine/client/client.h"
#include "engine/history/history.h"

#include <stdio.h>

struct order {
    const char *text;
    int number;
};

static playlog_client *client;
static playlog_gamer gamer;
static playlog_error open_error;
static struct buffer heard;
static struct buffer answer;

static void put_item(struct buffer *list, const char *first, const char *second)
{
    if (list->size > 0) put_text(list, ", ");
    put_text(list, first);
    if (second[0]) put_text(list, " ");
    put_text(list, second);
}

static void listen(playlog_client *from, const playlog_notice *notice, void *user)
{
    (void)from;
    (void)user;
    if (notice->kind == PLAYLOG_NOTICE_AWARDED) put_item(&heard, "awarded", notice->key);
    if (notice->kind == PLAYLOG_NOTICE_SIGNED_OUT) put_item(&heard, "out", notice->gamertag);
    if (notice->kind == PLAYLOG_NOTICE_PROBLEM) put_item(&heard, "problem", notice->message);
    if (notice->kind == PLAYLOG_NOTICE_CRASHED) put_item(&heard, "crashed", notice->key);
    if (notice->kind == PLAYLOG_NOTICE_BUG_REPORT) put_item(&heard, "report", notice->key);
}

static void note_completion(playlog_client *from, const playlog_completion *completion, void *user)
{
    (void)from;
    (void)user;
    put_item(&heard, "done", playlog_result_name(completion->result));
}

static playlog_result open_with(playlog_options options)
{
    TRY(playlog_open(&options, &client, &open_error));
    return playlog_subscribe(client, listen, NULL);
}

static playlog_result open_store(struct order order)
{
    playlog_options options = PLAYLOG_OPTIONS(order.text[0] ? order.text : "game");
    options.flags = (uint64_t)order.number;
    return open_with(options);
}

static playlog_result open_online(struct order order)
{
    playlog_options options = PLAYLOG_OPTIONS("game");
    playlog_configuration online = {sizeof online, order.text, .game_id = "game"};
    options.configuration = &online;
    return open_with(options);
}

static playlog_result close_store(struct order order)
{
    (void)order;
    playlog_result result = playlog_close(client);
    client = NULL;
    return result;
}

static playlog_result sign_in(struct order order)
{
    return playlog_sign_in(client, PLAYLOG_ANY_PLAYER, order.text, &gamer);
}

static playlog_result sign_in_by_name(struct order order)
{
    TRY(playlog_sign_in_by_name(client, PLAYLOG_ANY_PLAYER, order.text, &gamer));
    return playlog_sign_out(client, gamer);
}

static playlog_result delete_profile(struct order order)
{
    return playlog_delete_profile(client, order.text);
}

static playlog_result award(struct order order)
{
    return playlog_award(client, gamer, order.text);
}

/* Each is a commit of its own. */
static playlog_result award_many(struct order order)
{
    for (int i = 0; i < order.number; i++) {
        char key[PLAYLOG_KEY_MAX];
        (void)snprintf(key, sizeof key, "%s%d", order.text, i);
        TRY(playlog_award(client, gamer, key));
    }
    return PLAYLOG_OK;
}

static playlog_result begin_award(struct order order)
{
    return playlog_begin_award(client, gamer, order.text, note_completion, NULL, NULL);
}

/* The text goes into a column of each rating. */
static playlog_result rate_many(struct order order)
{
    playlog_column note = {.name = "note", .type = PLAYLOG_COLUMN_STRING, .data = order.text};
    playlog_rating rating = {.board = "score", .columns = &note, .column_count = 1};
    for (; rating.rating < order.number; rating.rating++)
        TRY(playlog_begin_rate(client, gamer, &rating, NULL, NULL, NULL));
    return playlog_flush(client);
}

static playlog_result play_frames(struct order order)
{
    for (int frame = 0; frame < order.number; frame++) {
        char input[64];
        (void)snprintf(input, sizeof input, "%-40s%d", order.text, frame);
        TRY(playlog_replayable(client, "input", input, strlen(input)));
        playlog_update(client);
    }
    return PLAYLOG_OK;
}

static playlog_result update(struct order order)
{
    (void)order;
    playlog_update(client);
    return PLAYLOG_OK;
}

static playlog_result flush(struct order order)
{
    (void)order;
    return playlog_flush(client);
}

/* The text is a session's id, or empty for this one. */
static playlog_result save_bundle(struct order order)
{
    return playlog_save_session(client, order.text[0] ? order.text : NULL, "/bundle.playlog");
}

static playlog_result send_report(struct order order)
{
    return playlog_send_report(client, 0, NULL, order.text);
}

static playlog_result trap(struct order order)
{
    (void)order;
    __builtin_trap();
}

/* These give an answer. */

static playlog_result tell_heard(struct order order)
{
    (void)order;
    put_bytes(&answer, heard.data, heard.size);
    buffer_free(&heard);
    return PLAYLOG_OK;
}

static playlog_result tell_earned(struct order order)
{
    (void)order;
    playlog_achievements *all = NULL;
    TRY(playlog_get_achievements(client, gamer, &all));
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->items[i]->earned) put_item(&answer, all->items[i]->key, "");
    }
    playlog_free(all);
    return PLAYLOG_OK;
}

static playlog_result tell_profiles(struct order order)
{
    (void)order;
    for (uint32_t i = 0; playlog_profile_name(client, i); i++)
        put_item(&answer, playlog_profile_name(client, i), "");
    return PLAYLOG_OK;
}

static playlog_result tell_session(struct order order)
{
    (void)order;
    put_text(&answer, playlog_get_info(client)->session);
    return PLAYLOG_OK;
}

static playlog_result tell_state_hash(struct order order)
{
    (void)order;
    struct digest hash;
    TRY(state_hash(&client->session.stored, &hash, &client->error));
    put_text(&answer, digest_hex(&hash).text);
    return PLAYLOG_OK;
}

static const struct {
    const char *verb;
    playlog_result (*run)(struct order order);
} verbs[] = {
    {"open", open_store},
    {"open-online", open_online},
    {"close", close_store},
    {"sign-in", sign_in},
    {"visit", sign_in_by_name},
    {"delete-profile", delete_profile},
    {"award", award},
    {"award-many", award_many},
    {"begin-award", begin_award},
    {"rate-many", rate_many},
    {"play-frames", play_frames},
    {"update", update},
    {"flush", flush},
    {"save-bundle", save_bundle},
    {"send-report", send_report},
    {"trap", trap},
    {"heard", tell_heard},
    {"earned", tell_earned},
    {"profiles", tell_profiles},
    {"session", tell_session},
    {"state-hash", tell_state_hash},
};

const char *obey(const char *verb, const char *text, int number);

/* Returns the answer, which may be empty, or a failure's name and message. */
const char *obey(const char *verb, const char *text, int number)
{
    playlog_result result = PLAYLOG_NOT_SUPPORTED;
    buffer_rewind(&answer, 0);
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcmp(verbs[i].verb, verb) == 0) result = verbs[i].run((struct order){text, number});
    }
    if (result != PLAYLOG_OK)
        put_item(&answer, playlog_result_name(result),
                 client ? playlog_last_error(client)->message : open_error.message);
    put_byte(&answer, 0);
    return answer.data;
}
