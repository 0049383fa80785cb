/* Decides when an account's uploads are sent. The connection does the sending. */
#include "io/log/files/uploads.h"

#include "engine/online/state.h"

#define PAUSE_NS_MIN SECOND_NS
#define PAUSE_NS_MAX (600 * SECOND_NS)

void online_send_uploads(struct online *online)
{
    if (!online) return;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        struct upload_sender *sender = &online->accounts[player].uploads;
        sender->is_idle = false;
        sender->must_repeat |= sender->is_sending || sender->last_id[0];
        sender->backoff = (struct backoff){0};
    }
    online_poll_at(online, 0);
}

bool online_is_uploading(const struct online *online)
{
    if (!online || !connection_is_reachable(online->connection)) return false;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct account_state *it = &online->accounts[player];
        if (it->seat != 0 && !it->uploads.is_idle && it->uploads.backoff.pause_ns <= PAUSE_NS_MIN)
            return true;
    }
    return false;
}

/* Tells the session of an upload that the server has taken, or refused for good. */
static void conclude(struct online *online, const struct upload *upload, playlog_result outcome)
{
    if (upload->kind != UPLOAD_REPORT) return;
    struct event event = {.type = EVENT_report_outcome};
    event.report_outcome = (struct report_outcome_event){
        .name = upload->subject,
        .state = outcome == PLAYLOG_OK ? PLAYLOG_REPORT_SENT : PLAYLOG_REPORT_SAVED,
        .cause = outcome,
    };
    online_submit(online, event);
}

static void end_round(struct online *online, struct upload_sender *sender)
{
    if (sender->must_repeat)
        backoff_fail(&sender->backoff, online->now_ns, PAUSE_NS_MIN, PAUSE_NS_MAX);
    *sender = (struct upload_sender){.is_idle = !sender->must_repeat, .backoff = sender->backoff};
}

static void handle_upload(struct online *online, struct online_request *request,
                          const struct response *response)
{
    struct upload upload;
    bool has_upload = upload_decode(buffer_span(&response->bytes), &upload);
    if (has_upload && response_ends_upload(response))
        conclude(online, &upload, outcome_of(response));

    struct account_state *account = online_account(online, request->seat);
    if (!account) return;
    struct upload_sender *sender = &account->uploads;
    sender->is_sending = false;
    if (has_upload) {
        memcpy(sender->last_id, upload.id.data, upload.id.size);
        sender->must_repeat |= !response_ends_upload(response);
    } else {
        sender->must_repeat |= response->failure.result != PLAYLOG_NOT_FOUND;
        end_round(online, sender);
    }
}

/* Most stores never have an upload, and then no thread need look for one. */
static bool has_folder(const playlog_info *info)
{
    struct path folder;
    playlog_error ignored;
    return info->is_saving &&
           path_format(&folder, &ignored, "%s/" UPLOADS_FOLDER, info->store_directory) ==
               PLAYLOG_OK &&
           file_status(folder.text).kind == FILE_DIRECTORY;
}

void uploads_send_due(struct online *online, struct account_state *account)
{
    struct upload_sender *sender = &account->uploads;
    if (sender->is_idle || sender->is_sending || !connection_is_reachable(online->connection) ||
        !online_is_due(online, sender->backoff.due_ns))
        return;
    sender->is_idle = !has_folder(online->setup.info);
    if (sender->is_idle) return;

    struct online_request *request =
        request_add(online, (struct online_request){handle_upload, .seat = account->seat});
    struct span name = seat_name(online->session, session_seat(online->session, account->seat));
    sender->is_sending = request != NULL;
    if (request && !connection_upload(online->connection, request->tag, account->handle,
                                      online->setup.info->store_directory, name, sender->last_id))
        request_withhold(online, request, PLAYLOG_NO_MEMORY);
}
