/* The host's side of the screen that offers a bug report. */
#include "engine/client/reports.h"
#include "guide/host/host.h"
#include "io/system.h"

#include <playlog/reports.h>

_Static_assert(PLAYLOG_ANSWER_SIZE <= PLAYLOG_DESCRIPTION_MAX, "any field's text is a description");

playlog_result playlog_show_report(playlog_client *client, int32_t player, const char *session)
{
    struct session_id id;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    TRY(client_take_session(client, __func__, session, &id));
    struct input call = {.event.type = EVENT_guide_report};
    call.event.guide_report = (struct guide_report_event){player, session_id_span(&id)};
    return host_submit(client, &call);
}

void host_send_report(playlog_client *client)
{
    const struct report_screen *report = &host_screen(client)->report;
    const struct seat *sender = session_seat(&client->session, report->sender);
    const struct dialog_text *typed = &client->host->private_field.text;
    char description[PLAYLOG_ANSWER_SIZE] = {0};
    memcpy(description, typed->data, typed->size);
    playlog_gamer gamer = sender && sender->is_signed_in ? report->sender : 0;
    if (playlog_send_report(client, gamer, session_id_hex(&report->session).text, description) !=
        PLAYLOG_OK)
        client_announce_problem(client, &client->error);
    memory_wipe(description, sizeof description);
}
