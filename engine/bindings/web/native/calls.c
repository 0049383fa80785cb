#include "engine/bindings/web/native/calls.h"

#include "engine/bindings/web/native/results.h"

#include <stdlib.h>

static playlog_client *the_client;
static playlog_error open_error;
static struct buffer reply;
static struct buffer messages;

playlog_result js_open(const char *app_name, const char *title_directory, const char *game_version,
                       const char *language, const char *endpoint, uint32_t flags)
{
    playlog_configuration configuration = {.size = sizeof configuration, endpoint, app_name};
    playlog_options options = PLAYLOG_OPTIONS(app_name);
    options.title_directory = title_directory;
    options.game_version = game_version;
    options.language = language;
    options.configuration = endpoint ? &configuration : NULL;
    options.flags = flags;
    return playlog_open(&options, &the_client, &open_error);
}

playlog_client *js_client(void)
{
    return the_client;
}

const char *js_error(void)
{
    return the_client ? playlog_last_error(the_client)->message : open_error.message;
}

/* The text lasts until the buffer is next written to. */
static const char *take_text(struct buffer *buffer)
{
    put_byte(buffer, 0);
    const char *text = buffer->failed ? NULL : buffer->data;
    buffer_rewind(buffer, 0);
    return text;
}

const char *js_reply(void)
{
    return take_text(&reply);
}

playlog_result js_get_info(void)
{
    js_put_info(&(struct json_writer){.out = &reply}, playlog_get_info(the_client));
    return PLAYLOG_OK;
}

playlog_result js_get_gamer(playlog_gamer gamer)
{
    playlog_gamer_info info = {.size = sizeof info};
    TRY(playlog_get_gamer(the_client, gamer, &info));
    js_put_gamer(&(struct json_writer){.out = &reply}, &info);
    return PLAYLOG_OK;
}

playlog_result js_get_profile(playlog_gamer gamer)
{
    playlog_profile *profile = NULL;
    TRY(playlog_get_profile(the_client, gamer, &profile));
    js_put_profile(&(struct json_writer){.out = &reply}, profile);
    playlog_free(profile);
    return PLAYLOG_OK;
}

playlog_result js_get_achievements(playlog_gamer gamer)
{
    playlog_achievements *achievements = NULL;
    TRY(playlog_get_achievements(the_client, gamer, &achievements));
    js_put_achievements(&(struct json_writer){.out = &reply}, achievements);
    playlog_free(achievements);
    return PLAYLOG_OK;
}

playlog_result js_read_board(const char *board, int32_t mode, uint32_t start, uint32_t page_size,
                             playlog_scope scope, const char *around, const char *const *gamertags,
                             uint32_t gamertag_count, uint32_t seasons_ago)
{
    playlog_query query = {
        .size = sizeof query,
        .board = board,
        .mode = mode,
        .start = start,
        .page_size = page_size,
        .scope = scope,
        .around = around,
        .gamertags = gamertags,
        .gamertag_count = gamertag_count,
        .seasons_ago = seasons_ago,
    };
    playlog_page *page = NULL;
    TRY(playlog_read_board(the_client, &query, &page));
    js_put_page(&(struct json_writer){.out = &reply}, page);
    playlog_free(page);
    return PLAYLOG_OK;
}

const char *js_take_messages(void)
{
    return take_text(&messages);
}

static struct json_writer begin_message(void *user)
{
    if (messages.size > 0) put_byte(&messages, '\n');
    struct json_writer json = json_writer_of(&messages, JSON_COMPACT);
    json_begin_object(&json);
    json_put_uint(json_key(&json, "user"), (uintptr_t)user);
    return json;
}

/* Of the calls that the package begins, only dialogs have an object. */
static void queue_completion(playlog_client *client, const playlog_completion *completion,
                             void *user)
{
    struct json_writer json = begin_message(user);
    if (completion->result != PLAYLOG_OK) {
        json_put_text(json_key(&json, "code"), playlog_result_name(completion->result));
        json_put_text(json_key(&json, "message"), playlog_last_error(client)->message);
    }
    json_put_bool(json_key(&json, "changed"), completion->changed);
    js_put_int64(json_key(&json, "rating"), completion->rating);
    if (completion->object) js_put_answer(json_key(&json, "answer"), completion->object);
    json_end_object(&json);
}

static void queue_notice(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    struct json_writer json = begin_message(user);
    json_put_uint(json_key(&json, "kind"), notice->kind);
    js_put_notice(json_key(&json, "notice"), notice);
    json_end_object(&json);
}

playlog_callback *js_completion_callback(void)
{
    return queue_completion;
}

playlog_listener *js_listener(void)
{
    return queue_notice;
}

playlog_column *js_new_columns(uint32_t count)
{
    return calloc(count + 1, sizeof(playlog_column));
}

void js_set_column(playlog_column *columns, uint32_t index, const char *name,
                   playlog_column_type type, int64_t integer, double real, const char *data,
                   size_t size)
{
    columns[index] = (playlog_column){name, type, integer, real, data, size};
}

playlog_result js_begin_rate(playlog_gamer gamer, const char *board, int32_t mode, int64_t rating,
                             const playlog_column *columns, size_t count, void *user)
{
    playlog_rating it = {board, mode, rating, columns, count};
    return playlog_begin_rate(the_client, gamer, &it, queue_completion, user, NULL);
}

playlog_result js_begin_message_box(int32_t player, const char *title, const char *text,
                                    const char *first, const char *second, const char *third,
                                    int32_t focus, playlog_icon icon, void *user)
{
    playlog_message_box box = {sizeof box, player, title, text, {first, second, third},
                               focus,      icon};
    return playlog_begin_message_box(the_client, &box, queue_completion, user, NULL);
}

playlog_result js_begin_keyboard(int32_t player, const char *title, const char *description,
                                 const char *text, bool is_password, bool is_private, void *user)
{
    playlog_keyboard keyboard = {sizeof keyboard, player,    title, description, text,
                                 is_password,     is_private};
    return playlog_begin_keyboard(the_client, &keyboard, queue_completion, user, NULL);
}

bool js_guide_input(playlog_input_kind kind, playlog_device device, playlog_key key, int32_t player,
                    uint32_t control, float x, float y, const char *text)
{
    playlog_input input = {kind, device, key, player, control, x, y, text};
    return playlog_guide_input(the_client, &input);
}

uint32_t js_guide_next_release(void)
{
    playlog_input release;
    return playlog_guide_next_release(the_client, &release) ? (uint32_t)release.control : 0;
}
