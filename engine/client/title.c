/* Recording the files that a session depends on, so that its replay needs none of them. */
#include "io/files/title.h"
#include "engine/client/client.h"
#include "io/files/roster.h"

/* A catalog is most likely lost because the game was moved without its files. */
static void report_lost_catalog(playlog_client *client)
{
    playlog_error problem;
    error_format(&problem, PLAYLOG_NOT_FOUND,
                 "the last run had a catalog, but %s has no GamerServices/Achievements.json; "
                 "without one, any key is awarded and no stat unlocks anything",
                 client->title_directory.text);
    client_report_problem(client, &problem);
}

static void report_objections(playlog_client *client, const struct remarks *objections,
                              playlog_result cause)
{
    for (uint32_t i = 0; i < remarks_count(objections); i++) {
        playlog_error problem = remarks_get(objections, i, cause);
        client_report_problem(client, &problem);
    }
}

playlog_result client_record_title(playlog_client *client, const struct title_files *files)
{
    const struct session *session = &client->session;
    struct event port = {.type = EVENT_xna_port, .xna_port = {files->profiles_seem_online}};
    if (files->is_xna_port) TRY(client_submit_event(client, port));

    struct board_rules_event rules = {buffer_span(&files->boards.bytes)};
    bool has_new_rules = !span_equal(rules.definitions, buffer_span(&session->rules.encoded));
    if (has_new_rules) {
        struct input input = {.event = {.type = EVENT_board_rules, .board_rules = rules}};
        TRY(client_submit(client, &input).result);
    }

    struct catalog_event catalog = {files->has_catalog, buffer_span(&files->catalog.bytes)};
    bool has_lost_catalog = session->catalog.present && !catalog.present;
    bool has_new_catalog = catalog.present != session->catalog.present ||
                           !span_equal(catalog.definitions, buffer_span(&session->catalog.encoded));
    if (has_new_catalog) {
        struct input input = {.event = {.type = EVENT_catalog, .catalog = catalog}};
        TRY(client_submit(client, &input).result);
    }

    if (has_lost_catalog) report_lost_catalog(client);
    report_objections(client, &files->objections, PLAYLOG_INVALID_TITLE);

    /*
     * The first read must find the boards in their new order, and the awards under their new keys.
     * A failure becomes a problem.
     */
    if (has_new_rules || (has_new_catalog && renames_count(&session->catalog.former_keys) > 0))
        client_await_all(client);
    return PLAYLOG_OK;
}

/* The file may have a name in another case than the store, whose spelling counts. */
static void spell_as_stored(struct roster *roster, const struct state *state)
{
    for (uint32_t i = 0; i < roster->count; i++) {
        char *gamertag = roster->profiles[i].gamertag;
        struct span stored = names_get(&state->gamers, state_find_gamer(state, span_of(gamertag)));
        memcpy(gamertag, stored.data, stored.size);
    }
}

static playlog_result record_entries(playlog_client *client, const struct roster *roster)
{
    if (roster_equal(roster, &client->session.roster)) return PLAYLOG_OK;

    struct input input = {.event.type = EVENT_roster_entry};
    if (roster->count == 0) return client_submit(client, &input).result;
    const struct profile *profile = NULL;
    for (uint32_t step = 0; roster_next_event(roster, &step, &input.event, &profile);) {
        input.gamertag = span_of(profile->gamertag);
        event_set_gamer(&input.event, session_gamer(&client->session, input.gamertag));
        TRY(client_submit(client, &input).result);
    }
    return PLAYLOG_OK;
}

playlog_result client_record_roster(playlog_client *client)
{
    struct roster roster = {0};
    const char *path = client->locations.roster.text;
    playlog_error problem;
    struct remarks objections = {0};
    if (path[0] != '\0' && roster_review(path, &roster, &objections, &problem) != PLAYLOG_OK)
        client_report_problem(client, &problem);
    report_objections(client, &objections, PLAYLOG_INVALID_CONFIGURATION);
    remarks_free(&objections);
    spell_as_stored(&roster, &client->session.stored);
    TRY(record_entries(client, &roster));
    for (uint32_t i = 0; i < roster.count; i++)
        TRY(client_record_name(client, &roster.profiles[i]));
    return PLAYLOG_OK;
}
