#include "fuzz/targets/targets.h"

#include "engine/client/client.h"
#include "engine/history/verify.h"
#include "engine/replay/replay.h"
#include "engine/replay/steps.h"
#include "engine/session/decide.h"
#include "io/log/memory.h"
#include "projections/image.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

const struct fuzz_target *const fuzz_targets[] = {
    &commits_target,  &segment_target, &snapshot_target, &bundle_target,     &json_target,
    &files_target,    &import_target,  &steam_target,    &steam_list_target, &calls_target,
    &http_target,     &hello_target,   &frame_target,    &voice_target,      &requests_target,
    &served_target,   &reply_target,   &machines_target, &discovery_target,  &lan_target,
    &envelope_target, &avatar_target,  &manifest_target, &id_token_target,   NULL,
};

static playlog_error error;

void require_that(bool holds, const char *condition)
{
    if (holds) return;
    (void)fprintf(stderr, "failed: %s\n", condition);
    abort();
}

void put_quoted(struct buffer *out, const char *text)
{
    for (; *text; text++)
        put_byte(out, (uint8_t)(*text == '\'' ? '"' : *text));
    put_byte(out, 0);
    require(!out->failed);
    out->size--;
}

void write_scratch_file(const char *path, struct span content)
{
    struct path parent;
    require(path_format(&parent, &error, "%s", path) == PLAYLOG_OK);
    require(directory_create(dirname(parent.text), &error) == PLAYLOG_OK);
    file_remove(path); /* Replacing a file makes some file systems flush it. */
    require(file_replace(path, content, UNSYNCED, &error) == PLAYLOG_OK);
}

bool replays_identically(playlog_client *client)
{
    struct history history = {.log = client->reader.log};
    struct session_summary session;
    struct replay_report report;
    require(playlog_flush(client) == PLAYLOG_OK);
    require(sessions_find(history.log, client->session_text.text, &session, &error) == PLAYLOG_OK);
    require(replay_session(&history, &session, LOG_END, decide, &report, &error) == PLAYLOG_OK);
    bool is_identical = report.difference.verdict == REPLAY_IDENTICAL;
    replay_report_free(&report);
    return is_identical;
}

void examine_state(struct state *state)
{
    struct viewer viewer = {
        .stored = state, .catalog = &state->catalog, .language = span_of("cs-CZ")};
    struct span gamertag = names_get(&state->gamers, 1);
    free(view_achievements(&viewer, gamertag));
    free(view_profile(&viewer, gamertag));
    for (uint32_t key = 1; key <= names_count(&state->boards.keys) && key < 4; key++) {
        playlog_query query = {.board = names_get(&state->boards.keys, key).data,
                               .around = gamertag.data};
        playlog_page *page = NULL;
        view_page(&viewer, &query, &page);
        free(page);
    }
    struct buffer image = {0};
    require(image_encode(state, &image));
    buffer_free(&image);
}

static void print_events(struct log *log)
{
    struct walk walk;
    struct buffer text = {0};
    const struct logged_event *logged = NULL;
    playlog_result result = walk_start(&walk, log, 0, &error);
    while (result == PLAYLOG_OK && (result = walk_next(&walk, &logged, &error)) == PLAYLOG_OK &&
           logged) {
        buffer_rewind(&text, 0);
        put_event_text(
            &text,
            &(struct input){logged->event, names_get(&walk.gamers, event_gamer(&logged->event))});
    }
    buffer_free(&text);
    walk_free(&walk);
}

static void replay_sessions(struct history *history)
{
    struct session_list sessions;
    sessions_list(history->log, &sessions, &error);
    for (uint32_t i = 0; i < sessions.all.count && i < 4; i++) {
        struct replay_report report;
        replay_session(history, &sessions.all.items[i], LOG_END, decide, &report, &error);
        replay_report_free(&report);
    }
    session_list_free(&sessions);
}

static void rerun_session(struct log *log)
{
    struct steps steps;
    if (steps_read(log, &steps, &error) == PLAYLOG_OK) {
        bool *keep = calloc(steps.all.count + 1, sizeof *keep);
        for (uint32_t i = 0; keep && i < steps.all.count; i++)
            keep[i] = i % 7 != 6;
        struct buffer file = {0};
        if (keep) steps_rerun(&steps, keep, &file, &error);
        buffer_free(&file);
        free(keep);
    }
    steps_free(&steps);
}

void examine_log(struct log *log)
{
    struct history history = {.log = log, .uses_snapshots = true};
    struct state state = {0};
    struct verification verification;
    if (history_load(&history, LOG_END, &state, &error) == PLAYLOG_OK) examine_state(&state);
    state_free(&state);
    verify_log(log, NULL, &verification, &error);
    print_events(log);
    replay_sessions(&history);
    rerun_session(log);
}
