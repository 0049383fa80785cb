/* The call of playlog/cna.h. */
#include "engine/client/drivers/playback.h"
#include "engine/cna/importer.h"
#include "engine/cna/layout.h"

/* CNA's storage root for an app is the folder that its default store is in. */
static playlog_result find_default_root(playlog_client *client, struct path *root)
{
    *root = client->default_store;
    char *slash = strrchr(root->text, '/');
    if (!slash)
        return fail(&client->error, PLAYLOG_INVALID_ARGUMENT,
                    "the client has no app name, so set the directory to import from");
    *slash = '\0';
    return PLAYLOG_OK;
}

static playlog_result import_root(struct importer *importer)
{
    if (!cna_is_root(importer->options.directory)) return PLAYLOG_OK;

    /* Records are checked against stored state, which must have the game's own progress first. */
    TRY(importer_settle(importer));
    TRY(importer_open_folder(importer, CNA_BOARDS_FOLDER, &importer->boards));
    TRY(importer_open_folder(importer, CNA_AWARDS_FOLDER, &importer->awards));

    /* Awards come last, as profiles and rows spell out the gamertags that their files lack. */
    expect_award_files(importer);
    TRY(import_profiles(importer));
    TRY(import_boards(importer));
    TRY(import_awards(importer));
    return importer_settle(importer);
}

static playlog_result import(struct importer *importer, const playlog_cna_options *options)
{
    playlog_client *client = importer->client;
    if (options && !copy_sized(&importer->options, sizeof importer->options, options))
        return fail(&client->error, PLAYLOG_INVALID_ARGUMENT,
                    "set the options' size to sizeof(playlog_cna_options)");
    if (!importer->options.directory) {
        TRY(find_default_root(client, &importer->default_root));
        importer->options.directory = importer->default_root.text;
    }
    if (importer->options.directory[0] == '\0')
        return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the directory's name is empty");
    return import_root(importer);
}

/* The outcome is recorded, as a game that replays has no files to find it in again. */
static playlog_result import_and_record(struct importer *importer,
                                        const playlog_cna_options *options, struct buffer *counts)
{
    playlog_result result = import(importer, options);
    playlog_error error = importer->client->error;
    import_report_put_counts(&importer->report, counts);
    struct input end = {
        .event = {.type = EVENT_import_end, .import_end = {result, buffer_span(counts)}}};
    client_submit(importer->client, &end);
    importer->client->error = error;
    return result;
}

playlog_result playlog_import_cna(playlog_client *client, const playlog_cna_options *options,
                                  playlog_cna_report **report)
{
    if (report) *report = NULL;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct importer importer = {.client = client};
    struct buffer counts = {0};
    bool is_replay = client->playback;
    playlog_result result = is_replay ? playback_import(client, &counts)
                                      : import_and_record(&importer, options, &counts);
    if (is_replay) import_report_get_counts(&importer.report, buffer_span(&counts));
    if (result == PLAYLOG_OK && report) {
        *report = import_report_publish(&importer.report);
        if (!*report) result = fail_no_memory(&client->error);
    }
    buffer_free(&counts);
    importer_free(&importer);
    return result;
}
