#include "engine/audit/why.h"

#include "events/remote_names.h"
#include "events/util/near_miss.h"
#include "io/log/memory.h"
#include "projections/facts.h"

#include <inttypes.h>

static const char *const cause_list[] = {
    "earned",   "queued",    "refusedByServer", "revoked",   "droppedFromCatalog",
    "notSaved", "reset",     "refused",         "misspelt",  "notInCatalog",
    "statMet",  "statShort", "otherProfile",    "neverAsked"};
const struct vocabulary cause_words = {cause_list, COUNT_OF(cause_list)};

struct inquiry {
    struct log *log;
    const struct state *state;
    struct span gamertag;
    gamer_id gamer;
    struct span key;
    struct explanation *explanation;
    playlog_error *error;

    uint64_t awarded_at; /* the last award of it in the log */
    uint64_t award_sequence;
    uint64_t failed_write_at;
    bool has_own_refusal;
    struct names refused_keys; /* this one and its near misses, as the game spelt them */
    struct walk walk;
    struct buffer tapes;
    struct event_buffer buffer;
};

#define because(inquiry, cause, at, ...)                                 \
    do {                                                                 \
        struct reason *reason = &(inquiry)->explanation->reasons[cause]; \
        reason->applies = true;                                          \
        reason->position = (at);                                         \
        error_format(&reason->text, PLAYLOG_OK, __VA_ARGS__);            \
    } while (0)

static void read_own_refusal(struct inquiry *inquiry, const struct event *event, uint64_t position)
{
    struct span key = event->award.key;
    const char *code = playlog_result_name(event->refusal);
    if (span_equal(key, inquiry->key))
        because(inquiry, CAUSE_REFUSED, position, "The game asked for it, and was refused with %s.",
                code);
    else if (event->refusal == PLAYLOG_UNKNOWN_ACHIEVEMENT && is_near_miss(key, inquiry->key))
        because(inquiry, CAUSE_REFUSED, position,
                "The game asked for \"%.*s\", which is nearly this key, and was refused with %s.",
                SPAN_PRINT(key), code);
    else
        return;
    inquiry->has_own_refusal = true;

    /* Else a developer would mend one spelling, only to meet the next. */
    uint32_t latest = names_intern(&inquiry->refused_keys, key);
    if (names_count(&inquiry->refused_keys) < 2) return;
    playlog_error sentence = inquiry->explanation->reasons[CAUSE_REFUSED].text;
    because(inquiry, CAUSE_REFUSED, position, "%s Earlier, \"%s\" was refused too.",
            sentence.message, names_get(&inquiry->refused_keys, latest == 1 ? 2 : 1).data);
}

/* Gamer 0 stands for an id that was never a gamer's. Such a call may have been meant for anyone. */
static void read_refusal(struct inquiry *inquiry, const struct event *event, uint64_t position)
{
    if (event->award.gamer == inquiry->gamer)
        read_own_refusal(inquiry, event, position);
    else if (event->award.gamer == 0 && !inquiry->has_own_refusal &&
             span_equal(event->award.key, inquiry->key))
        because(inquiry, CAUSE_REFUSED, position,
                "The game asked for it with no valid gamer, and was refused with %s.",
                playlog_result_name(event->refusal));
}

static void read_award(struct inquiry *inquiry, const struct logged_event *logged)
{
    struct awarded awarded = awarded_in(&logged->event, origin_of(logged));
    if (awarded.gamer != inquiry->gamer) return;
    if (span_equal(awarded.key, inquiry->key)) {
        inquiry->awarded_at = logged->position;
        inquiry->award_sequence = origin_sequence(origin_of(logged));
    } else if (!catalog_find(&inquiry->state->catalog, awarded.key) &&
               is_near_miss(awarded.key, inquiry->key)) {
        because(inquiry, CAUSE_MISSPELT, logged->position,
                "The game awarded \"%.*s\", which is nearly this key.", SPAN_PRINT(awarded.key));
    }
}

static void read_receipt(struct inquiry *inquiry, const struct receipt_event *it, uint64_t position)
{
    /* A board may have the same key. In a bundle, the award itself may lie before its start. */
    bool is_of_award =
        it->sequence == inquiry->award_sequence || it->outcome == PLAYLOG_UNKNOWN_ACHIEVEMENT;
    if (!is_of_award || it->gamer != inquiry->gamer || !span_equal(it->key, inquiry->key)) return;
    because(inquiry, CAUSE_REFUSED_BY_SERVER, position,
            "The game asked for it, and the server refused with %s.",
            wire_code_words.words[it->code]);
    inquiry->explanation->reasons[CAUSE_REFUSED_BY_SERVER].applies = it->outcome != PLAYLOG_OK;
}

static void read_event(struct inquiry *inquiry, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    if (event->refusal != PLAYLOG_OK) {
        if (event->type == EVENT_award) read_refusal(inquiry, event, logged->position);
    } else if (is_award(event)) {
        read_award(inquiry, logged);
    } else if (event->type == EVENT_receipt) {
        read_receipt(inquiry, &event->receipt, logged->position);
    } else if (event->type == EVENT_commit_failure) {
        inquiry->failed_write_at = logged->position;
    } else if (event->type == EVENT_progress_reset) {
        if (event->progress_reset.gamer == inquiry->gamer && inquiry->awarded_at)
            because(inquiry, CAUSE_RESET, logged->position,
                    "It was awarded at position %" PRIu64
                    ", and then the gamer's progress was reset.",
                    inquiry->awarded_at);
    } else if (event->type == EVENT_award_revocation) {
        const struct award_revocation_event *it = &event->award_revocation;
        if (it->gamer == inquiry->gamer && span_equal(it->key, inquiry->key) && !it->undoes)
            because(inquiry, CAUSE_REVOKED, logged->position, "It was revoked: %.*s",
                    SPAN_PRINT(it->reason));
    }
}

static playlog_result read_log(struct inquiry *inquiry)
{
    TRY(walk_start(&inquiry->walk, inquiry->log, 0, inquiry->error));
    inquiry->walk.only_title = inquiry->state->chosen_title;
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&inquiry->walk, &logged, inquiry->error));
        if (!logged || logged->position > inquiry->state->position) return PLAYLOG_OK;
        read_event(inquiry, logged);
    }
}

/* An award that a tape has, and the log has not, was never written. */
static void read_tape(struct inquiry *inquiry, const struct session_id *session)
{
    struct event_buffer_reader reader = event_buffer_reader_of(&inquiry->buffer);
    uint64_t asked_in = 0;
    const char *fate = "the session ended, or is still running, with it unwritten";
    for (const struct event_buffer_entry *entry = event_buffer_seek(&reader, 1); entry;
         entry = event_buffer_seek(&reader, entry->number + 1)) {
        const struct event *event = &entry->event;
        if (event->type == EVENT_commit_failure &&
            event->commit_failure.first_sequence <= asked_in &&
            asked_in <= event->commit_failure.last_sequence)
            fate = "writing to the store failed";
        if (!is_award(event)) continue;
        struct awarded awarded = awarded_in(event, (struct origin){0});
        bool is_theirs =
            awarded.gamer == inquiry->gamer || span_equal(entry->gamertag, inquiry->gamertag);
        if (event->refusal != PLAYLOG_OK) {
            if (event->type == EVENT_award && is_theirs && !inquiry->has_own_refusal)
                read_own_refusal(inquiry, event, 0);
        } else if (is_theirs && span_equal(awarded.key, inquiry->key)) {
            asked_in = entry->number;
        }
    }
    if (asked_in && !inquiry->awarded_at)
        because(inquiry, CAUSE_NOT_SAVED, 0, "The game asked for it in session %.8s, but %s.",
                session_id_hex(session).text, fate);
}

static playlog_result read_tapes(struct inquiry *inquiry)
{
    TRY(tapes_list(inquiry->log, &inquiry->tapes, inquiry->error));
    for (struct reader ids = reader_of(buffer_span(&inquiry->tapes)); ids.left > 0;) {
        struct session_id session = {{0}};
        get_copy(&ids, &session, sizeof session);
        event_buffer_free(&inquiry->buffer);
        TRY(tape_load(inquiry->log, &session, TAPE_EVENTS, &inquiry->buffer, inquiry->error));
        read_tape(inquiry, &session);
    }
    return PLAYLOG_OK;
}

static void judge_award(struct inquiry *inquiry, const struct award *award)
{
    static const char *const sources[] = {"The game awarded it.",
                                          "Its stat met the catalog's threshold.",
                                          "It was imported from CNA's files."};
    const struct catalog *catalog = &inquiry->state->catalog;
    struct reason revoked = inquiry->explanation->reasons[CAUSE_REVOKED];
    struct reason refused = inquiry->explanation->reasons[CAUSE_REFUSED_BY_SERVER];
    bool is_mirrored = award->source == PLAYLOG_SOURCE_IMPORT && is_account_name(inquiry->gamertag);
    *inquiry->explanation = (struct explanation){0};
    if (outbox_find_award(&inquiry->state->outbox, inquiry->gamer, inquiry->key)) {
        because(inquiry, CAUSE_EARNED, inquiry->awarded_at, "%s",
                sources[is_mirrored ? PLAYLOG_SOURCE_GAME : award->source]);
        because(inquiry, CAUSE_QUEUED, 0,
                "It waits in the outbox, until the account is signed in here with its server in "
                "reach.");
    } else if (refused.applies)
        inquiry->explanation->reasons[CAUSE_REFUSED_BY_SERVER] = refused;
    else if (award->is_revoked && revoked.applies)
        inquiry->explanation->reasons[CAUSE_REVOKED] = revoked;
    else if (award->is_revoked)
        because(inquiry, CAUSE_REVOKED, 0, "It was revoked.");
    else if (catalog->present && !catalog_find(catalog, inquiry->key))
        because(inquiry, CAUSE_DROPPED_FROM_CATALOG, award->position,
                "It was awarded, but the catalog no longer has this key, so it is not shown or "
                "counted.");
    else
        because(inquiry, CAUSE_EARNED, award->position, "%s",
                is_mirrored ? "The server holds it." : sources[award->source]);
}

static bool has_rule_for(const struct catalog *catalog, struct span stat)
{
    for (uint32_t key = 1; key <= names_count(&catalog->keys); key++) {
        const struct catalog_entry *entry = catalog_find(catalog, names_get(&catalog->keys, key));
        if (entry && span_equal(entry->definition.stat, stat)) return true;
    }
    return false;
}

/* One of the gamer's stats that has nearly this name and serves no rule. NULL if there is none. */
static const char *find_misspelt_stat(const struct inquiry *inquiry, struct span name)
{
    const struct stats *stats = &inquiry->state->stats;
    for (uint32_t entry = 0; entry < stats->all.count; entry++) {
        struct span reported = keyed_index_key(&stats->keyed_index, entry);
        if (keyed_index_owner(&stats->keyed_index, entry) == inquiry->gamer &&
            is_near_miss(name, reported) && !has_rule_for(&inquiry->state->catalog, reported))
            return reported.data;
    }
    return NULL;
}

static void judge_catalog(struct inquiry *inquiry)
{
    const struct catalog *catalog = &inquiry->state->catalog;
    const struct catalog_entry *entry = catalog_find(catalog, inquiry->key);
    if (catalog->present && !entry) {
        because(inquiry, CAUSE_NOT_IN_CATALOG, 0, "The catalog has no such key.");
        for (uint32_t key = names_count(&catalog->keys); key > 0; key--) {
            if (is_near_miss(inquiry->key, names_get(&catalog->keys, key)))
                because(inquiry, CAUSE_NOT_IN_CATALOG, 0,
                        "The catalog has no such key, but it has \"%s\".",
                        names_get(&catalog->keys, key).data);
        }
    }
    if (!entry || entry->definition.stat.size == 0) return;

    const struct achievement_definition_event *rule = &entry->definition;
    struct tally tally = stats_get(&inquiry->state->stats, inquiry->gamer, rule->stat);
    const char *misspelt = tally.is_set ? NULL : find_misspelt_stat(inquiry, rule->stat);
    if (misspelt)
        because(inquiry, CAUSE_STAT_SHORT, 0,
                "The game has never reported the stat \"%.*s\", but it has reported \"%s\", which "
                "is nearly that name.",
                SPAN_PRINT(rule->stat), misspelt);
    else if (tally_meets(tally, rule->threshold))
        because(inquiry, CAUSE_STAT_MET, 0,
                "The stat \"%.*s\" is at %" PRId64 " and meets %" PRId64
                "; it unlocks at the next sign-in.",
                SPAN_PRINT(rule->stat), tally.value, rule->threshold);
    else if (tally.kind == PLAYLOG_STAT_MIN)
        because(inquiry, CAUSE_STAT_SHORT, 0,
                "The stat \"%.*s\" is at %" PRId64 ", and must come down to %" PRId64 ".",
                SPAN_PRINT(rule->stat), tally.value, rule->threshold);
    else
        because(inquiry, CAUSE_STAT_SHORT, 0,
                "The stat \"%.*s\" is at %" PRId64 " of %" PRId64 "%s.", SPAN_PRINT(rule->stat),
                tally.value, rule->threshold,
                tally.is_set ? "" : ": the game has never reported it");
}

static void judge_others(struct inquiry *inquiry)
{
    const struct state *state = inquiry->state;
    for (uint32_t number = 0; number < state->awards.all.count; number++) {
        const struct award *award = &state->awards.all.items[number];
        if (award->is_revoked ||
            !span_equal(keyed_index_key(&state->awards.keyed_index, number), inquiry->key))
            continue;
        because(
            inquiry, CAUSE_OTHER_PROFILE, award->position, "It was earned on another profile, %s.",
            names_get(&state->gamers, keyed_index_owner(&state->awards.keyed_index, number)).data);
        return;
    }
}

static void judge(struct inquiry *inquiry)
{
    struct reason *reasons = inquiry->explanation->reasons;
    const struct award *award = awards_find(&inquiry->state->awards, inquiry->gamer, inquiry->key);
    if (award) {
        judge_award(inquiry, award);
        return;
    }
    reasons[CAUSE_REVOKED].applies = false; /* A reset has wiped that out too. */
    judge_catalog(inquiry);
    judge_others(inquiry);
    for (enum cause cause = 0; cause < CAUSE_OTHER_PROFILE; cause++) {
        if (reasons[cause].applies) return;
    }

    const struct excerpt *excerpt = log_excerpt(inquiry->log);
    bool is_partial = excerpt && excerpt->base > 0 && excerpt->history_of != inquiry->gamer;
    because(inquiry, CAUSE_NEVER_ASKED, inquiry->failed_write_at,
            "The game never asked for it for this gamer%s%s.",
            is_partial ? " in the one session that this bundle has" : "",
            inquiry->failed_write_at ? ", unless in a write that failed" : "");
}

playlog_result explain_award(struct log *log, const struct state *state, struct span gamertag,
                             struct span key, struct explanation *explanation, playlog_error *error)
{
    *explanation = (struct explanation){0};
    gamer_id gamer = names_find(&state->gamers, gamertag);
    struct inquiry inquiry = {log, state,       gamertag,      gamer ? gamer : UINT32_MAX,
                              key, explanation, .error = error};
    playlog_result result = read_log(&inquiry);
    if (result == PLAYLOG_OK) result = read_tapes(&inquiry);
    walk_free(&inquiry.walk);
    names_free(&inquiry.refused_keys);
    buffer_free(&inquiry.tapes);
    event_buffer_free(&inquiry.buffer);
    TRY(result);

    judge(&inquiry);
    while (!explanation->reasons[explanation->cause].applies)
        explanation->cause++;
    return PLAYLOG_OK;
}
