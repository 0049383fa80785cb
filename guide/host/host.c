#include "guide/host/host.h"

#include "engine/session/overlay.h"
#include "guide/style.h"
#include "io/files/title.h"
#include "io/system.h"

#include <stdlib.h>

static uint32_t read_switches(void)
{
    static const struct {
        const char *name;
        const char *value;
        playlog_guide_switch bit;
    } variables[] = {
        {"CNA_GAMER_SERVICES_GUIDE_BUTTON", "0", PLAYLOG_NO_GUIDE_BUTTON},
        {"CNA_GAMER_SERVICES_SOUNDS", "0", PLAYLOG_NO_SOUNDS},
        {"CNA_GAMER_SERVICES_REDUCED_MOTION", "1", PLAYLOG_REDUCED_MOTION},
    };
    uint32_t switches = 0;
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = environment_get(variables[i].name);
        if (value && strcmp(value, variables[i].value) == 0) switches |= variables[i].bit;
    }
    return switches;
}

struct guide_host *host_of(playlog_client *client)
{
    if (client->host) return client->host;
    client->host = calloc(1, sizeof *client->host);
    if (client->host)
        client->host->variable_switches = read_switches();
    else
        error_format(&client->error, PLAYLOG_NO_MEMORY, "out of memory");
    return client->host;
}

playlog_result host_require(playlog_client *client)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    return host_of(client) ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}

/* A fault in the file is reported when the Guide first draws, and reads the rest of it. */
playlog_result overlay_record_title(playlog_client *client)
{
    struct path path;
    struct json_document document = {0};
    struct style style = {0};
    playlog_error fault;
    if (title_read_document(client->title_directory.text, GUIDE_FILE, &path, &document, &fault) ==
        PLAYLOG_OK)
        style_read(document.root, path.text, &style, &fault);
    json_document_free(&document);
    struct event hiding = {.type = EVENT_guide_hiding, .guide_hiding = {style.hidden}};
    return style.hidden ? client_submit_event(client, hiding) : PLAYLOG_OK;
}

void overlay_free(playlog_client *client)
{
    struct guide_host *host = client->host;
    if (!host) return;
    view_close(host->view);
    pictures_free(&host->pictures);
    for (size_t i = 0; i < COUNT_OF(host->sounds.samples); i++)
        free(host->sounds.samples[i]);
    free(host->waiting.items);
    memory_wipe(host, sizeof *host);
    free(host);
}

/* Returns the profile of the gamer whose Guide is up, or else the first gamer's. */
static const struct profile *leading_profile(const playlog_client *client)
{
    const struct screen *screen = host_screen(client);
    const struct seat *seat = screen->kind ? player_seat(&client->session, screen->player) : NULL;
    if (!seat) seat = player_seat(&client->session, first_gamers_player(&client->session));
    return seat ? &seat->profile : NULL;
}

bool host_has_switch(const playlog_client *client, playlog_guide_switch which)
{
    uint32_t switches = client->host->game_switches | client->host->variable_switches;
    const struct profile *profile = leading_profile(client);
    if (profile && profile->is_silent) switches |= PLAYLOG_NO_SOUNDS;
    if (profile && profile->reduces_motion) switches |= PLAYLOG_REDUCED_MOTION;
    return switches & which;
}

playlog_result playlog_guide_set_switches(playlog_client *client, uint32_t switches)
{
    TRY(host_require(client));
    client->host->game_switches = switches;
    return PLAYLOG_OK;
}

void host_play(playlog_client *client, enum sound_id sound)
{
    if (sound != SOUND_NONE && !host_has_switch(client, PLAYLOG_NO_SOUNDS))
        client->host->sounds.due |= UINT32_C(1) << sound;
}
