/* The source's profiles.json, whose profiles join the client's roster. */
#include "engine/cna/importer.h"
#include "engine/cna/layout.h"
#include "io/files/characters.h"
#include "io/files/profile.h"
#include "io/files/roster.h"

/* Lists each entry that did not end up in the client's roster, or repeats one that did. */
static void list_left_out(struct importer *importer, const struct json *entries,
                          const struct roster *source)
{
    const struct roster *roster = &importer_session(importer)->roster;
    uint32_t counted = 0;
    for (const struct json *entry = json_first(entries); entry; entry = json_next(entry)) {
        importer->entry++;
        struct profile profile;
        if (!profile_from_json(entry, &profile)) {
            importer_skip(importer, PLAYLOG_CNA_RECORD, "\"gamertag\" is not " PROFILE_NAME_RULE);
            continue;
        }
        /* The source's roster has its profiles in the order of their first entries. */
        const struct profile *first = roster_find(source, span_of(profile.gamertag));
        if (first == &source->profiles[counted]) {
            counted++;
        } else if (first) {
            importer_skip(importer, PLAYLOG_CNA_RECORD, "\"%s\" has an earlier entry, which counts",
                          profile.gamertag);
            continue;
        }
        if (!roster_find(roster, span_of(profile.gamertag)))
            importer_skip(importer, PLAYLOG_CNA_RECORD,
                          "there is no room for \"%s\": a roster holds %d profiles, in 256 KiB",
                          profile.gamertag, PLAYLOG_PROFILES_MAX);
    }
}

static playlog_result merge(struct importer *importer, const struct roster *source)
{
    playlog_client *client = importer->client;
    const char *roster_path = client->locations.roster.text;
    if (roster_path[0] == '\0') {
        importer_skip(importer, PLAYLOG_CNA_FILE,
                      "profiles have no place to be saved; set CNA_GAMER_SERVICES_PROFILES_DIR");
        return PLAYLOG_OK;
    }
    playlog_error error;
    playlog_result result = roster_merge(roster_path, importer->file.text,
                                         &importer->report.totals.profiles_added, &error);
    if (result != PLAYLOG_OK && result != PLAYLOG_LIMIT_EXCEEDED)
        return importer_skip_file(importer, &error);
    TRY(client_record_roster(client));

    struct json_document document;
    const struct json *entries = NULL;
    result = importer_read(importer, "profiles", 0, &document, &entries);
    if (entries) {
        importer->report.totals.files_read++;
        list_left_out(importer, entries, source);
    }
    json_document_free(&document);
    return result;
}

playlog_result import_profiles(struct importer *importer)
{
    TRY(importer_enter(importer, importer->options.directory, CNA_PROFILES_FILE));
    if (file_status(importer->file.text).kind == FILE_MISSING) return PLAYLOG_OK;

    struct roster source;
    playlog_error error;
    if (roster_read(importer->file.text, &source, &error) != PLAYLOG_OK)
        return importer_skip_file(importer, &error);
    bool has_new = false;
    for (uint32_t i = 0; i < source.count; i++) {
        struct span gamertag = span_of(source.profiles[i].gamertag);
        claims_offer(&importer->awards.claims, gamertag);
        has_new |= !roster_find(&importer_session(importer)->roster, gamertag);
    }
    bool is_allowed = true;
    if (has_new) TRY(importer_check_erasure(importer, PLAYLOG_CNA_RECORD, &is_allowed));
    return is_allowed ? merge(importer, &source) : PLAYLOG_OK;
}
