#include "engine/corrections/correction.h"

#include "engine/history/maintenance.h"
#include "io/files/settings.h"
#include "io/system.h"

#include <playlog/client.h>

playlog_result correction_begin(struct correction *correction, struct history history,
                                const char *game_version, playlog_error *error)
{
    *correction = (struct correction){.history = history, .error = error};
    struct span version = span_of(game_version);
    if (version.size > GAME_VERSION_MAX || !span_is_utf8(version))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "the game version must be UTF-8 of at most %d bytes", GAME_VERSION_MAX);
    TRY(history_load(&correction->history, LOG_END, &correction->state, error));
    if (correction->state.service)
        return fail_served(
            history.log, error,
            "a game reaches it through playlogd, and an operator through playlog-admin");

    struct appender *appender = &correction->appender;
    appender->log = history.log;
    appender->known_gamers = names_count(&correction->state.gamers);
    random_bytes(&appender->session, sizeof appender->session);
    playlog_error ignored; /* Like a game, the session goes on if it cannot have a tape. */
    tape_create(&correction->tape, log_directory(history.log), &appender->session,
                TAPE_BUDGET_DEFAULT, &ignored);

    struct host_locale locale = host_locale_read();
    struct event start = {.type = EVENT_session_start};
    start.session_start = (struct session_start_event){
        .base = correction->state.position,
        .library_version = span_of(PLAYLOG_VERSION),
        .game_version = version,
        .language = span_of(locale.language),
        .region = span_of(locale.region),
    };
    TRY(correction_add(correction, start, NULL));
    correction->can_write = true;
    return PLAYLOG_OK;
}

playlog_result correction_add(struct correction *correction, struct event event,
                              const struct span *new_name)
{
    event.time = clock_now();
    if (!write_batch_add(&correction->unwritten, correction->sequence + 1, &event, new_name))
        return fail_no_memory(correction->error);
    tape_record(&correction->tape, ++correction->sequence, &event, new_name);
    return PLAYLOG_OK;
}

playlog_result correction_commit(struct correction *correction)
{
    if (correction->unwritten.events.count > 0) {
        correction->can_write = false;
        TRY(log_append(&correction->appender, &correction->unwritten, correction->error));
        correction->can_write = true;
        write_batch_clear(&correction->unwritten);
    }
    return history_advance(correction->history.log, LOG_END, &correction->state, correction->error);
}

/* Ends the session. Then it packs the log and takes a snapshot if they are due, as a game does. */
static playlog_result write_end(struct correction *correction)
{
    TRY(correction_add(correction, (struct event){.type = EVENT_session_end}, NULL));
    TRY(correction_commit(correction));
    struct maintenance maintenance = {0};
    maintenance_init(&maintenance, correction->history, correction->state.position);
    maintenance_finish(&maintenance, &correction->state);
    return PLAYLOG_OK;
}

playlog_result correction_end(struct correction *correction, playlog_result result)
{
    playlog_error later_failure;
    /* cppcheck-suppress autoVariables ; the correction is zeroed before this returns */
    if (result != PLAYLOG_OK) correction->error = &later_failure;
    playlog_result ended = correction->can_write ? write_end(correction) : PLAYLOG_OK;
    tape_close(&correction->tape, correction->unwritten.events.count > 0);
    write_batch_free(&correction->unwritten);
    appender_free(&correction->appender);
    state_free(&correction->state);
    *correction = (struct correction){0};
    return result != PLAYLOG_OK ? result : ended;
}
