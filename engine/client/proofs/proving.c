#include "engine/client/proofs/proving.h"

#include "engine/replay/evidence.h"
#include "engine/replay/ghost.h"
#include "io/json/number.h"
#include "io/system.h"

#include <stdlib.h>

struct proving {
    struct path file;
    int64_t sequence;
    struct buffer game_version;
    struct ghost_writer ghost;
    bool is_concluded;
};

/* The first conclusion stands. If it cannot be written, the tool finds that none was reached. */
static playlog_result give_evidence(struct proving *proving, struct evidence evidence,
                                    playlog_error *error)
{
    if (proving->is_concluded) return PLAYLOG_OK;
    proving->is_concluded = evidence.kind != EVIDENCE_BEGUN;
    evidence.game_version = buffer_span(&proving->game_version);
    struct buffer bytes = {0};
    evidence_put(&bytes, &evidence);
    playlog_result result =
        bytes.failed ? fail_no_memory(error)
                     : file_replace(proving->file.text, buffer_span(&bytes), UNSYNCED, error);
    buffer_free(&bytes);
    return result;
}

/*
 * The game may wait for what the recording no longer has, such as its rating's completion, so the
 * process ends here. One that is closing is left to say why.
 */
static void conclude(struct proving *proving, struct evidence evidence)
{
    playlog_error error;
    if (give_evidence(proving, evidence, &error) != PLAYLOG_OK) diagnostic_print(error.message);
    if (evidence.kind != EVIDENCE_CLOSED) _Exit(EXIT_SUCCESS);
}

bool proving_is_asked(void)
{
    return environment_get(EVIDENCE_VARIABLE) != NULL;
}

playlog_result proving_begin(playlog_client *client, struct span game_version)
{
    const char *file = environment_get(EVIDENCE_VARIABLE);
    struct proving *proving = client->proving = calloc(1, sizeof *proving);
    if (!proving) return fail_no_memory(&client->error);
    TRY(path_format(&proving->file, &client->error, "%s", file));
    if (!number_to_int(span_of(environment_get(EVIDENCE_AT_VARIABLE)), &proving->sequence))
        return fail(&client->error, PLAYLOG_INVALID_CONFIGURATION,
                    EVIDENCE_VARIABLE " is for `playlog prove` alone to set");
    put_bytes(&proving->game_version, game_version.data, game_version.size);
    if (proving->game_version.failed) return fail_no_memory(&client->error);
    return give_evidence(proving, (struct evidence){.kind = EVIDENCE_BEGUN}, &client->error);
}

void proving_free(playlog_client *client)
{
    if (!client->proving) return;
    buffer_free(&client->proving->game_version);
    ghost_writer_free(&client->proving->ghost);
    free(client->proving);
}

static bool is_later_library(struct span version)
{
    struct title_version own;
    struct title_version recorded;
    return title_version_parse(span_of(PLAYLOG_VERSION), &own) &&
           title_version_parse(version, &recorded) && title_version_compare(&recorded, &own) > 0;
}

playlog_result proving_check_versions(playlog_client *client,
                                      const struct session_start_event *start)
{
    struct proving *proving = client->proving;
    if (!proving || (span_equal(start->game_version, buffer_span(&proving->game_version)) &&
                     !is_later_library(start->library_version)))
        return PLAYLOG_OK;
    error_format(&client->error, PLAYLOG_NOT_SUPPORTED,
                 "version \"%.*s\" of the game recorded it, with playlog %.*s",
                 SPAN_PRINT(start->game_version), SPAN_PRINT(start->library_version));
    conclude(proving,
             (struct evidence){EVIDENCE_OTHER_VERSION, .detail = span_of(client->error.message)});
    return client->error.result;
}

void proving_note_state(playlog_client *client, struct span state)
{
    if (client->proving) ghost_start(&client->proving->ghost, client->session.update, state);
}

void proving_note_data(playlog_client *client, const struct game_data_event *data)
{
    if (client->proving)
        ghost_add(&client->proving->ghost, client->session.update, data->name, data->data);
}

void proving_note_rating(playlog_client *client, const struct event *call)
{
    struct proving *proving = client->proving;
    const struct session *session = &client->session;
    if (!proving || call->type != EVENT_account_rating ||
        session->sequence + 1 != (uint64_t)proving->sequence)
        return;
    const struct account_rating_event *it = &call->account_rating;
    struct buffer ghost = {0};
    ghost_put_file(&proving->ghost, buffer_span(&proving->game_version), &ghost);
    conclude(proving, (struct evidence){
                          .kind = ghost.failed ? EVIDENCE_FAILED : EVIDENCE_RATED,
                          .session = session->id,
                          .gamertag = span_of(session_seat(session, it->seat)->gamertag),
                          .board = it->board,
                          .mode = it->mode,
                          .rating = it->rating,
                          .columns = it->columns,
                          .ghost = buffer_span(&ghost),
                      });
    buffer_free(&ghost);
}

void proving_note_no_restore(playlog_client *client)
{
    struct span detail = span_of("the game has not taken its checkpoint from playlog_restore");
    if (client->proving && !client->wants_close)
        conclude(client->proving, (struct evidence){EVIDENCE_FAILED, .detail = detail});
}

static enum evidence_kind kind_of_stop(playlog_result result)
{
    if (result == PLAYLOG_REPLAY_DIFFERS) return EVIDENCE_DIFFERS;
    if (result == PLAYLOG_REPLAY_ENDED) return EVIDENCE_ENDED;
    if (result == PLAYLOG_DAMAGED) return EVIDENCE_DAMAGED;
    return result == PLAYLOG_NEWER_FORMAT ? EVIDENCE_OTHER_VERSION : EVIDENCE_FAILED;
}

/* A game that gives up, say for lack of a display, departs from any recording as it closes. */
void proving_note_stop(playlog_client *client, const playlog_error *stop)
{
    if (!client->proving) return;
    struct evidence stopped = {kind_of_stop(stop->result), .detail = span_of(stop->message)};
    if (client->wants_close) stopped = (struct evidence){.kind = EVIDENCE_CLOSED};
    conclude(client->proving, stopped);
}
