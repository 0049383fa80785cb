/* Achievement files: one for each gamer, named after the gamertag. */
#include "engine/cna/importer.h"
#include "engine/cna/layout.h"

#include <inttypes.h>

/* Before CNA had profiles, these were its only gamers. */
static const char *const stub_gamers[] = {
    "Stub Gamer",
    "Stub Gamer (1)",
    "Stub Gamer (2)",
    "Stub Gamer (3)",
};

void expect_award_files(struct importer *importer)
{
    struct source_folder *folder = &importer->awards;
    for (uint32_t i = 0; i < folder->files.names.count; i++) {
        struct span stem;
        if (cna_split_extension(folder->files.names.items[i], &stem))
            claims_expect(&folder->claims, stem);
    }
}

static void offer_known_gamertags(struct claims *claims, const struct session *session)
{
    for (uint32_t i = 0; i < session->roster.count; i++)
        claims_offer(claims, span_of(session->roster.profiles[i].gamertag));
    claims_offer_all(claims, &session->stored.gamers);
    for (size_t i = 0; i < COUNT_OF(stub_gamers); i++)
        claims_offer(claims, span_of(stub_gamers[i]));
}

/* A profile's name has no underscore, so in its stem each one stands for a space. */
static struct span likeliest_gamertag(struct span stem, struct profile *room)
{
    if (stem.size > PLAYLOG_PROFILE_NAME_MAX) return stem;
    for (size_t i = 0; i < stem.size; i++) {
        room->gamertag[i] = stem.data[i];
        if (stem.data[i] == '_') room->gamertag[i] = ' ';
    }
    struct span spaced = {room->gamertag, stem.size};
    return is_profile_name(spaced) ? spaced : stem;
}

static bool check_ticks(struct importer *importer, playlog_ticks ticks, const char *what)
{
    if (ticks >= 0 && ticks <= PLAYLOG_TICKS_MAX) return true;
    importer_skip(importer, PLAYLOG_CNA_RECORD, "%s is %" PRId64 ", outside the years 1 to 9999",
                  what, ticks);
    return false;
}

static bool read_award(struct importer *importer, const struct json *record,
                       struct imported_award_event *award)
{
    if (!importer_get_name(importer, record, "key", &award->key)) return false;
    if (!importer_get_integer(importer, record, "earnedTicks", &award->earned_ticks)) return false;
    if (!check_ticks(importer, award->earned_ticks, "\"earnedTicks\"")) return false;

    const playlog_cna_options *options = &importer->options;
    award->local_time = !options->to_utc;
    if (award->local_time) return true;
    award->earned_ticks = options->to_utc(award->earned_ticks, options->to_utc_user);
    return check_ticks(importer, award->earned_ticks, "\"earnedTicks\" in UTC");
}

static playlog_result import_award(struct importer *importer, struct span gamertag,
                                   const struct json *record)
{
    struct input input = {.event.type = EVENT_imported_award, .gamertag = gamertag};
    struct imported_award_event *award = &input.event.imported_award;
    if (!read_award(importer, record, award)) return PLAYLOG_OK;
    bool is_first = false;
    TRY(importer_check_first(importer, award->key, &is_first));
    if (!is_first) return PLAYLOG_OK;

    const struct session *session = importer_session(importer);
    playlog_cna_counts *counts = &importer->report.totals.awards;
    award->gamer = session_gamer(session, gamertag);
    const struct award *stored = awards_find(&session->stored.awards, award->gamer, award->key);
    if (!stored) {
        bool is_allowed = false;
        TRY(importer_check_erasure(importer, PLAYLOG_CNA_RECORD, &is_allowed));
        if (!is_allowed) return PLAYLOG_OK;
        counts->added++;
        return importer_submit(importer, &input, award->key.size);
    }
    if (stored->earned == award->earned_ticks && !stored->is_revoked)
        counts->present++;
    else
        counts->kept++;
    return PLAYLOG_OK;
}

static playlog_result import_records(struct importer *importer, struct span gamertag,
                                     const struct json *records)
{
    importer->report.totals.files_read++;
    TRY(importer_begin_subject(importer, gamertag, 0));
    for (const struct json *record = json_first(records); record; record = json_next(record)) {
        importer->entry++;
        TRY(import_award(importer, gamertag, record));
    }
    return PLAYLOG_OK;
}

static playlog_result import_file(struct importer *importer, const char *file_name)
{
    struct span stem;
    if (!cna_split_extension(file_name, &stem)) return PLAYLOG_OK;
    TRY(importer_enter(importer, importer->awards.path.text, file_name));
    struct profile room = {0};
    struct span gamertag = likeliest_gamertag(stem, &room);
    if (!importer_recover_name(importer, &importer->awards.claims, stem, &gamertag))
        return PLAYLOG_OK;

    struct json_document document;
    const struct json *records = NULL;
    playlog_result result = importer_read(importer, "achievements", 0, &document, &records);
    if (records) result = import_records(importer, gamertag, records);
    json_document_free(&document);
    return result;
}

playlog_result import_awards(struct importer *importer)
{
    struct source_folder *folder = &importer->awards;
    offer_known_gamertags(&folder->claims, importer_session(importer));
    if (folder->claims.failed) return fail_no_memory(importer_error(importer));
    for (uint32_t i = 0; i < folder->files.names.count; i++)
        TRY(import_file(importer, folder->files.names.items[i]));
    return PLAYLOG_OK;
}
