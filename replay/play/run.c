/*
 * The command run. Lines are begun as fast as they come, and answered a chunk at a time, after one
 * flush. A chunk ends when it is full or the input pauses, so a file shares each commit among
 * thousands of lines, while a program that waits for each answer gets it at once.
 */
#include "engine/client/client.h"
#include "io/json/number.h"
#include "io/system.h"
#include "replay/commands.h"
#include "replay/play/account_ops.h"
#include "replay/play/lines.h"
#include "replay/store/writing.h"

#include <inttypes.h>
#include <stdlib.h>

/* A chunk stays well within the library's limits on operations in flight. */
enum {
    CHUNK_LINES_MAX = 16384,
    CHUNK_BYTES_MAX = 2 << 20,
    LINES_PER_UPDATE = 4096 /* An update sets the disk to work while the next lines are read. */
};

enum answer_stage {
    AWAITS_FLUSH,
    AWAITS_COMPLETION,
    KNOWN,
};

struct line_answer {
    uint64_t line;
    enum answer_stage stage;
    playlog_operation operation; /* if it has to wait for a server */
    bool is_queued;
    playlog_result result;
    char *message;         /* owned; NULL for a success, or if memory ran out */
    struct buffer details; /* Some ops about an account give this JSON as their `result`. */
};

struct script_run {
    playlog_client *client;
    struct line_reader input;
    struct column_list columns;
    playlog_gamer gamers[PLAYLOG_PLAYERS_MAX]; /* who last signed in as each player */

    struct line_answer answers[CHUNK_LINES_MAX]; /* They must not move while the client is open. */
    uint32_t answer_count;
    size_t chunk_bytes;
    uint64_t lines_answered;
    uint64_t lines_refused;
    playlog_error first_refusal;
};

static void set_answer(struct line_answer *answer, playlog_result result,
                       const playlog_error *error)
{
    answer->stage = KNOWN;
    answer->result = result;
    if (result != PLAYLOG_OK) answer->message = strdup(error->message);
}

static void complete(playlog_client *client, const playlog_completion *completion, void *user)
{
    struct line_answer *answer = user;
    if (answer->stage != AWAITS_COMPLETION) return;
    answer->is_queued = completion->queued;
    set_answer(answer, completion->result, playlog_last_error(client));
}

/* An award that the store holds is not sent, so the store must first learn what the server has. */
static void catch_up_with_server(playlog_client *client, playlog_gamer gamer)
{
    playlog_achievements *achievements = NULL;
    playlog_get_achievements(client, gamer, &achievements);
    playlog_free(achievements);
}

/* Later lines need the gamertag, which a code or a token does not tell. */
static void put_gamertag(struct buffer *details, const char *gamertag)
{
    struct json_writer json = json_writer_of(details, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "gamertag"), gamertag);
    json_end_object(&json);
}

static playlog_result sign_in(struct script_run *run, const struct run_request *request,
                              struct line_answer *answer)
{
    playlog_gamer gamer = 0;
    playlog_gamer_info info = {.size = sizeof info};
    TRY(run_sign_in(run->client, request, &gamer));
    TRY(playlog_get_gamer(run->client, gamer, &info));
    run->gamers[info.player] = gamer;
    if (request->op > OP_SIGN_IN_ACCOUNT) put_gamertag(&answer->details, info.gamertag);
    if (info.is_online) catch_up_with_server(run->client, gamer);
    return PLAYLOG_OK;
}

/* Waits for an account's outbox, for as long as the server keeps taking it. */
static void send_outbox(playlog_client *client, playlog_gamer gamer)
{
    const int64_t patience_ns = INT64_C(10000000000);
    if (playlog_has_service(client)) playlog_flush(client);
    uint64_t changes = UINT64_MAX;
    for (int64_t gives_up_ns = INT64_MAX;
         playlog_is_connected(client) && clock_steady_ns() < gives_up_ns;) {
        if (!online_has_unsent(client->online, gamer)) break;
        if (client->session.stored.outbox.changes != changes)
            gives_up_ns = clock_steady_ns() + patience_ns;
        changes = client->session.stored.outbox.changes;
        output_pause(1);
        playlog_update(client);
    }
}

static playlog_result sign_out(playlog_client *client, playlog_gamer gamer)
{
    send_outbox(client, gamer);
    return playlog_sign_out(client, gamer);
}

static playlog_result find_gamer(const struct script_run *run, const char *gamertag,
                                 playlog_gamer *gamer, playlog_error *error)
{
    struct span wanted = span_of(gamertag);
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(&run->client->session, run->gamers[player]);
        if (!seat || !span_equal_ignoring_case(wanted, span_of(seat->gamertag))) continue;
        if (seat->sign_out_reason == PLAYLOG_REASON_PLAYER) continue;
        /* If the server has signed the gamer out, the call's refusal will say why. */
        *gamer = run->gamers[player];
        if (seat->is_signed_in) break;
    }
    if (*gamer) return PLAYLOG_OK;
    return fail(error, PLAYLOG_SIGNED_OUT, "%s is not signed in; a signIn line must come first",
                json_quote(wanted).text);
}

static playlog_result call_library(struct script_run *run, const struct run_request *request,
                                   playlog_gamer gamer, struct line_answer *answer)
{
    playlog_client *client = run->client;
    playlog_operation *operation = playlog_has_service(client) ? &answer->operation : NULL;
    if (op_signs_in(request->op)) return sign_in(run, request, answer);
    switch (request->op) {
    case OP_SIGN_OUT:
        return sign_out(client, gamer);
    case OP_AWARD:
        answer->stage = AWAITS_COMPLETION;
        return playlog_begin_award(client, gamer, request->subject, complete, answer, operation);
    case OP_RATE: {
        playlog_rating rating = {request->subject, request->mode, request->value,
                                 run->columns.items, run->columns.count};
        answer->stage = AWAITS_COMPLETION;
        return playlog_begin_rate(client, gamer, &rating, complete, answer, operation);
    }
    case OP_STAT:
        return client_report_stat(client, gamer, request->subject, request->kind,
                                  request->stat_value);
    case OP_PRESENCE:
        return playlog_set_presence(client, gamer, (playlog_presence_mode)request->mode,
                                    (int32_t)request->value);
    case OP_FLUSH:
        run->chunk_bytes = CHUNK_BYTES_MAX; /* It fills the chunk, and so ends it. */
        return PLAYLOG_OK;
    default:
        /* An export must have the lines before it, and a deletion must not fail them. */
        send_outbox(client, gamer);
        return run_account_op(client, gamer, request, &answer->details);
    }
}

static playlog_result begin_request(struct script_run *run, const struct json *line,
                                    struct line_answer *answer, playlog_error *error)
{
    struct run_request request;
    playlog_gamer gamer = 0;
    TRY(request_from_json(line, &request, &run->columns, error));
    if (request.gamertag && !op_signs_in(request.op))
        TRY(find_gamer(run, request.gamertag, &gamer, error));
    return writing_explain(run->client, call_library(run, &request, gamer, answer), error);
}

/* Returns what kind of secret a line may have, or NULL. */
static const char *find_secret(struct span line)
{
    static const char *const kinds[][2] = {{"password", "password"},
                                           {"newPassword", "password"},
                                           {"token", "token"},
                                           {"code", "code"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (span_find(line, span_of(kinds[i][0])) != SIZE_MAX) return kinds[i][1];
    }
    return NULL;
}

static playlog_result begin_line(struct script_run *run, const struct input_line *line,
                                 struct line_answer *answer, playlog_error *error)
{
    if (line->is_too_long)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED, "the line is over the limit of %d bytes",
                    LINE_SIZE_MAX);
    run->chunk_bytes += line->text.size;
    struct json_document document;
    struct json_options options = {.first_line = (uint32_t)line->number};
    playlog_result result = json_parse(line->text, run->input.name, options, &document, error);
    /* The parser's message may quote any part of the line. */
    const char *secret = result != PLAYLOG_OK ? find_secret(line->text) : NULL;
    if (secret)
        return fail(error, result,
                    "the line is not valid JSON, and has a %s, so no part of it is shown", secret);
    TRY(result);
    result = begin_request(run, document.root, answer, error);
    json_document_free(&document);
    return result;
}

static void print_answer(struct script_run *run, const struct line_answer *answer)
{
    struct json_writer json = begin_json_line();
    /* Most answers have only these two members, which skip the writer's search for escapes. */
    put_text(json.out, "\"line\":");
    put_uint_token(json.out, answer->line);
    put_text(json.out, answer->result == PLAYLOG_OK ? ",\"ok\":true" : ",\"ok\":false");
    json.has_items = true;
    if (answer->is_queued) json_put_bool(json_key(&json, "queued"), true);
    if (answer->details.size > 0 && !answer->details.failed)
        json_put_raw(json_key(&json, "result"), buffer_span(&answer->details));
    if (answer->result != PLAYLOG_OK) {
        const char *name = playlog_result_name(answer->result);
        const char *message = answer->message ? answer->message : name;
        json_put_text(json_key(&json, "error"), name);
        json_put_text(json_key(&json, "message"), message);
        if (run->lines_refused++ == 0)
            error_format(&run->first_refusal, answer->result, "line %" PRIu64 ": %s", answer->line,
                         message);
    }
    end_json_line(&json);
    run->lines_answered++;
}

/* A failed write refuses the lines that it concerns. The run fails only if it cannot go on. */
static playlog_result answer_chunk(struct script_run *run, playlog_error *error)
{
    if (run->answer_count == 0) return PLAYLOG_OK;
    playlog_result flushed = writing_explain(run->client, playlog_flush(run->client), error);
    bool is_stuck = false;
    for (uint32_t i = 0; i < run->answer_count; i++) {
        struct line_answer *answer = &run->answers[i];
        if (answer->operation) playlog_wait(run->client, answer->operation, NULL);
        is_stuck |= answer->stage == AWAITS_COMPLETION;
        if (answer->stage != KNOWN) set_answer(answer, flushed, error);
        print_answer(run, answer);
        free(answer->message);
        secret_buffer_free(&answer->details);
    }
    run->answer_count = 0;
    run->chunk_bytes = 0;
    output_flush();
    return is_stuck ? flushed : output_check(error);
}

static playlog_result take_line(struct script_run *run, const struct input_line *line,
                                playlog_error *error)
{
    struct line_answer *answer = &run->answers[run->answer_count++];
    *answer = (struct line_answer){.line = line->number};
    playlog_result result = begin_line(run, line, answer, error);
    if (result != PLAYLOG_OK) set_answer(answer, result, error);

    if (run->answer_count == CHUNK_LINES_MAX || run->chunk_bytes >= CHUNK_BYTES_MAX)
        return answer_chunk(run, error);
    if (run->answer_count % LINES_PER_UPDATE == 0) playlog_update(run->client);
    return PLAYLOG_OK;
}

static playlog_result play_lines(struct script_run *run, playlog_error *error)
{
    struct line_reader *input = &run->input;
    playlog_error unread = {0};
    while (!input->is_at_end && lines_read(input, &unread) == PLAYLOG_OK) {
        for (struct input_line line; lines_take(input, &line);)
            TRY(take_line(run, &line, error));
        progress_set(input->bytes_read);
        if (lines_would_wait(input)) TRY(answer_chunk(run, error));
    }
    TRY(answer_chunk(run, error));
    *error = unread;
    return unread.result;
}

static playlog_result play_session(struct script_run *run, const struct options *options,
                                   playlog_error *error)
{
    TRY(writing_open(options, &run->client, error));
    online_serve_script(run->client->online);
    if (output_is_file() && run->input.file_size > 0)
        progress_start("Playing", run->input.file_size);
    playlog_result result = progress_stop(play_lines(run, error));
    /* Signing out leaves no sign-in open on the server. */
    for (int32_t player = 0; playlog_has_service(run->client) && player < PLAYLOG_PLAYERS_MAX;
         player++) {
        playlog_gamer gamer = playlog_player_gamer(run->client, player);
        if (gamer) sign_out(run->client, gamer);
    }
    TRY(writing_close(run->client, result, error));

    if (run->lines_refused == 0) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_OPERATION, "refused %" PRIu64 " of %s, first %s",
                run->lines_refused, counted(run->lines_answered, "line").text,
                run->first_refusal.message);
}

playlog_result command_run(const struct invocation *call, playlog_error *error)
{
    struct script_run *run = calloc(1, sizeof *run);
    if (!run) return fail_no_memory(error);
    playlog_result result = lines_open(&run->input, call->arguments[0], error);
    if (result == PLAYLOG_OK) {
        result = play_session(run, &call->options, error);
        lines_close(&run->input);
    }
    free(run);
    return result;
}
