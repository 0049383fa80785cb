#include "engine/audit/why.h"

#include "events/remote_names.h"
#include "events/util/near_miss.h"
#include "io/log/memory.h"
#include "projections/facts.h"

#include <inttypes.h>

static const char *const cause_list[] = {"earned",    "queued",         "refusedByServer",
                                         "revoked",   "notProvisioned", "droppedFromCatalog",
                                         "notSaved",  "reset",          "refused",
                                         "misspelt",  "notInCatalog",   "statMet",
                                         "statShort", "otherProfile",   "neverAsked"};
const struct vocabulary cause_words = {cause_list, COUNT_OF(cause_list)};

struct award_search {
    struct log *log;
    const struct state *state;
    struct span gamertag;
    gamer_id gamer;
    struct span key;
    struct explanation *explanation;
    playlog_error *error;
    const struct event_list *events;

    uint64_t awarded_at;             /* the last award of it in the log */
    struct session_id award_session; /* These two name that award, or a later claim, to a server. */
    uint64_t award_sequence;
    bool is_delivered;        /* A server has taken it, by a sync. */
    bool is_sent_again;       /* A claim or a rewind has followed that. */
    bool is_synced;           /* The store is a server's, and got it by a sync. */
    bool is_brought;          /* It got it from a local profile. */
    struct decimal threshold; /* These two are set if a server's rule gave it. */
    struct decimal value;
    uint32_t former_key; /* The award that counts was made under this one of the renames, or 0. */
    uint64_t total_at;   /* The server's total of its rule's stat was last copied here. */
    uint64_t failed_write_at;
    bool has_own_refusal;
    struct names refused_keys; /* this one and its near misses, as the game spelt them */
    struct walk walk;
    struct buffer tapes;
    struct event_buffer buffer;
};

/* Marks a cause as applying, with the position of its evidence and a formatted sentence. */
#define because(search, cause, at, ...)                                 \
    do {                                                                \
        struct reason *reason = &(search)->explanation->reasons[cause]; \
        reason->applies = true;                                         \
        reason->position = (at);                                        \
        error_format(&reason->text, PLAYLOG_OK, __VA_ARGS__);           \
    } while (0)

static bool is_its_key(const struct award_search *search, struct span key)
{
    return renames_match(&search->state->awards.renames, key, search->key);
}

static void read_own_refusal(struct award_search *search, const struct event *event,
                             uint64_t position)
{
    struct span key = event->award.key;
    const char *code = playlog_result_name(event->refusal);
    if (is_its_key(search, key))
        because(search, CAUSE_REFUSED, position, "The game asked for it, and was refused with %s.",
                code);
    else if (event->refusal == PLAYLOG_UNKNOWN_ACHIEVEMENT && is_near_miss(key, search->key))
        because(search, CAUSE_REFUSED, position,
                "The game asked for \"%.*s\", which is nearly this key, and was refused with %s.",
                SPAN_PRINT(key), code);
    else
        return;
    search->has_own_refusal = true;

    /* A second refused spelling is named too, so that a developer can mend both at once. */
    uint32_t latest = names_intern(&search->refused_keys, key);
    if (names_count(&search->refused_keys) < 2) return;
    playlog_error sentence = search->explanation->reasons[CAUSE_REFUSED].text;
    because(search, CAUSE_REFUSED, position, "%s Earlier, \"%s\" was refused too.",
            sentence.message, names_get(&search->refused_keys, latest == 1 ? 2 : 1).data);
}

/* Gamer 0 stands for an id that was never a gamer's. Such a call may have been meant for anyone. */
static void read_refusal(struct award_search *search, const struct event *event, uint64_t position)
{
    if (event->award.gamer == search->gamer)
        read_own_refusal(search, event, position);
    else if (event->award.gamer == 0 && !search->has_own_refusal &&
             is_its_key(search, event->award.key))
        because(search, CAUSE_REFUSED, position,
                "The game asked for it with no valid gamer, and was refused with %s.",
                playlog_result_name(event->refusal));
}

static void note_identity(struct award_search *search, const struct logged_event *logged)
{
    search->award_session = logged->commit->session;
    search->award_sequence = logged->sequence;
}

static void read_award(struct award_search *search, const struct logged_event *logged)
{
    struct awarded awarded = awarded_in(&logged->event, origin_of(logged));
    if (awarded.gamer != search->gamer) return;
    if (is_its_key(search, awarded.key)) {
        const struct awards *awards = &search->state->awards;
        const struct award *held = awards_find(awards, search->gamer, search->key);
        if (held && held->position == logged->position)
            search->former_key = names_find(&awards->renames.formers, awarded.key);
        search->awarded_at = logged->position;
        search->is_delivered = false;
        search->is_sent_again = false;
        search->is_synced = logged->event.type == EVENT_synced_award;
        if (search->is_synced) {
            struct session_id session = session_id_of(logged->event.synced_award.session);
            search->is_brought = is_brought_session(&session);
            search->threshold = logged->event.synced_award.threshold;
            search->value = logged->event.synced_award.value;
        }
        note_identity(search, logged);
    } else if (!catalog_find(&search->state->catalog, awarded.key) &&
               is_near_miss(awarded.key, search->key)) {
        because(search, CAUSE_MISSPELT, logged->position,
                "The game awarded \"%.*s\", which is nearly this key.", SPAN_PRINT(awarded.key));
    }
}

static void read_answer(struct award_search *search, playlog_result outcome, uint32_t code,
                        uint64_t position)
{
    because(search, CAUSE_REFUSED_BY_SERVER, position,
            "The game asked for it, and the server refused with %s.", wire_code_words.words[code]);
    search->explanation->reasons[CAUSE_REFUSED_BY_SERVER].applies = outcome != PLAYLOG_OK;
}

static void read_receipt(struct award_search *search, const struct receipt_event *it,
                         uint64_t position)
{
    /* A board may have the same key. In a bundle, the award itself may lie before its start. */
    bool is_of_award =
        it->sequence == search->award_sequence || it->outcome == PLAYLOG_UNKNOWN_ACHIEVEMENT;
    if (!is_of_award || it->gamer != search->gamer || !span_equal(it->key, search->key)) return;
    read_answer(search, it->outcome, it->code, position);
}

/* Only the first receipt that covers the award is its answer. */
static void read_sync_receipt(struct award_search *search, const struct sync_receipt_event *it,
                              uint64_t position)
{
    if (search->award_sequence == 0 || it->sequence < search->award_sequence ||
        !span_equal(it->session, session_id_span(&search->award_session)))
        return;
    playlog_result outcome = it->sequence == search->award_sequence ? it->outcome : PLAYLOG_OK;
    read_answer(search, outcome, it->code, position);
    search->is_delivered = outcome == PLAYLOG_OK;
    search->award_sequence = 0;
}

static void read_reset(struct award_search *search, uint64_t position, const char *what)
{
    if (search->awarded_at)
        because(search, CAUSE_RESET, position,
                "It was awarded at position %" PRIu64 ", and then %s.", search->awarded_at, what);
}

static void read_correction(struct award_search *search, const struct award_correction_event *it,
                            uint64_t position)
{
    if (!is_its_key(search, it->key)) return;
    if (it->earned == 0)
        because(search, CAUSE_RESET, position,
                "The server has taken it away, and it can be earned again.");
    else if (it->is_revoked)
        because(search, CAUSE_REVOKED, position, "It was revoked on the server.");
}

static bool is_stat_of_rule(const struct award_search *search, struct span name)
{
    const struct catalog_entry *entry = catalog_find(&search->state->catalog, search->key);
    return entry && span_equal(entry->definition.stat, name);
}

/* Reads what a game has recorded of its account's syncs. */
static void read_sync(struct award_search *search, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    if (event->type == EVENT_sync_receipt) {
        read_sync_receipt(search, &event->sync_receipt, logged->position);
    } else if (event->type == EVENT_award_correction) {
        read_correction(search, &event->award_correction, logged->position);
    } else if (event->type == EVENT_outbox_rewind) {
        search->is_sent_again |= search->is_delivered;
    } else if (event->type == EVENT_award_claim && is_its_key(search, event->award_claim.key)) {
        search->is_sent_again = true;
        note_identity(search, logged);
    } else if (event->type == EVENT_stat_total && is_stat_of_rule(search, event->stat_total.name)) {
        search->total_at = logged->position;
    }
}

static void read_event(struct award_search *search, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    if (event->refusal != PLAYLOG_OK) {
        if (event->type == EVENT_award) read_refusal(search, event, logged->position);
    } else if (is_award(event)) {
        read_award(search, logged);
    } else if (event->type == EVENT_receipt) {
        read_receipt(search, &event->receipt, logged->position);
    } else if (event->type == EVENT_commit_failure) {
        search->failed_write_at = logged->position;
    } else if (event->type == EVENT_progress_reset) {
        if (event->progress_reset.gamer == search->gamer)
            read_reset(search, logged->position, "the gamer's progress was reset");
    } else if (event->type == EVENT_player_reset) {
        if (event->player_reset.gamer == search->gamer && !event->player_reset.gone)
            read_reset(search, logged->position, "an operator reset the gamer's progress");
    } else if (event->type == EVENT_awards_reset) {
        read_reset(search, logged->position, "the title's awards were reset");
    } else if (event->type == EVENT_award_revocation) {
        const struct award_revocation_event *it = &event->award_revocation;
        if (it->gamer == search->gamer && is_its_key(search, it->key) && !it->undoes)
            because(search, CAUSE_REVOKED, logged->position, "It was revoked: %.*s",
                    SPAN_PRINT(it->reason));
    } else if (event_gamer(event) == search->gamer) {
        read_sync(search, logged);
    }
}

static playlog_result read_log(struct award_search *search)
{
    TRY(walk_start(&search->walk, search->log, 0, search->error));
    search->walk.list = search->events;
    search->walk.only_title = search->state->chosen_title;
    search->walk.namesakes = &search->state->namesakes;
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&search->walk, &logged, search->error));
        if (!logged || logged->position > search->state->position) return PLAYLOG_OK;
        read_event(search, logged);
    }
}

/* An award that a tape has, and the log has not, was never written. */
static void read_tape(struct award_search *search, const struct session_id *session)
{
    struct event_buffer_reader reader = event_buffer_reader_of(&search->buffer);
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
            awarded.gamer == search->gamer || span_equal(entry->gamertag, search->gamertag);
        if (event->refusal != PLAYLOG_OK) {
            if (event->type == EVENT_award && is_theirs && !search->has_own_refusal)
                read_own_refusal(search, event, 0);
        } else if (is_theirs && is_its_key(search, awarded.key)) {
            asked_in = entry->number;
        }
    }
    if (asked_in && !search->awarded_at)
        because(search, CAUSE_NOT_SAVED, 0, "The game asked for it in session %.8s, but %s.",
                session_id_hex(session).text, fate);
}

static playlog_result read_tapes(struct award_search *search)
{
    TRY(tapes_list(search->log, &search->tapes, search->error));
    for (struct reader ids = reader_of(buffer_span(&search->tapes)); ids.left > 0;) {
        struct session_id session = {{0}};
        get_copy(&ids, &session, sizeof session);
        event_buffer_free(&search->buffer);
        TRY(tape_load(search->log, &session, &search->buffer, search->error));
        read_tape(search, &session);
    }
    return PLAYLOG_OK;
}

static void explain_earned(struct award_search *search, playlog_award_source source,
                           uint64_t position)
{
    static const char *const sources[] = {
        "The game awarded it.", "Its stat met the catalog's threshold.",
        "It was imported from CNA's files.", "An operator granted it."};
    bool is_with_server =
        search->is_delivered && !search->explanation->reasons[CAUSE_QUEUED].applies;
    if (source == PLAYLOG_SOURCE_IMPORT && is_account_name(search->gamertag))
        because(search, CAUSE_EARNED, position, "%s",
                search->explanation->reasons[CAUSE_QUEUED].applies ? "It came from the server."
                                                                   : "The server holds it.");
    else if (search->is_brought)
        because(search, CAUSE_EARNED, position, "The player brought it from a local profile.");
    else if (source == PLAYLOG_SOURCE_RULE && search->is_synced)
        because(search, CAUSE_EARNED, position,
                "Its stat came to %s over all of the account's machines, and the rule asks for %s.",
                decimal_text(search->value).text, decimal_text(search->threshold).text);
    else
        because(search, CAUSE_EARNED, position, "%s%s", sources[source],
                is_with_server ? " The server has received it." : "");

    if (search->former_key == 0) return;
    playlog_error sentence = search->explanation->reasons[CAUSE_EARNED].text;
    because(search, CAUSE_EARNED, position, "%s Its key was then \"%s\".", sentence.message,
            names_get(&search->state->awards.renames.formers, search->former_key).data);
}

static void explain_queued(struct award_search *search, const struct award *award)
{
    because(
        search, CAUSE_QUEUED, 0,
        "It waits in the outbox%s, until the account is signed in here with its server in reach.",
        search->is_sent_again ? " again, as the server may lack it" : "");
    bool is_asked_again = award->source == PLAYLOG_SOURCE_IMPORT && !search->is_sent_again;
    explain_earned(search, is_asked_again ? PLAYLOG_SOURCE_GAME : award->source,
                   search->awarded_at);
}

/* Sending a revoked award again can bring it back only from a server that has no sync. */
static bool is_queued(const struct award_search *search, const struct award *award)
{
    const struct outbox *outbox = &search->state->outbox;
    if (award->is_revoked && outbox_sync(outbox, search->gamer)->rewinds > 0) return false;
    return state_find_queued_award(search->state, search->gamer, search->key) != NULL;
}

static void explain_stored_award(struct award_search *search, const struct award *award)
{
    const struct catalog *catalog = &search->state->catalog;
    struct reason revoked = search->explanation->reasons[CAUSE_REVOKED];
    struct reason refused = search->explanation->reasons[CAUSE_REFUSED_BY_SERVER];
    *search->explanation = (struct explanation){0};
    if (is_queued(search, award))
        explain_queued(search, award);
    else if (refused.applies)
        search->explanation->reasons[CAUSE_REFUSED_BY_SERVER] = refused;
    else if (award->is_revoked && revoked.applies)
        search->explanation->reasons[CAUSE_REVOKED] = revoked;
    else if (award->is_revoked)
        because(search, CAUSE_REVOKED, 0, "It was revoked.");
    else if (search->is_synced && !catalog_find(catalog, search->key))
        because(search, CAUSE_NOT_PROVISIONED, award->position,
                "The server has received it, and it counts once the title is provisioned with this "
                "key.");
    else if (catalog->present && !catalog_find(catalog, search->key))
        because(search, CAUSE_DROPPED_FROM_CATALOG, award->position,
                "It was awarded, but the catalog no longer has this key, so it is not shown or "
                "counted.");
    else
        explain_earned(search, award->source, award->position);
}

static bool has_rule_for(const struct catalog *catalog, struct span stat)
{
    for (uint32_t key = 1; key <= names_count(&catalog->keys); key++) {
        const struct catalog_entry *entry = catalog_find(catalog, names_get(&catalog->keys, key));
        if (entry && span_equal(entry->definition.stat, stat)) return true;
    }
    return false;
}

/* Returns a stat of the gamer's that has nearly this name and serves no rule, or NULL. */
static const char *find_misspelt_stat(const struct award_search *search, struct span name)
{
    const struct stats *stats = &search->state->stats;
    for (uint32_t entry = 0; entry < stats->all.count; entry++) {
        struct span reported = keyed_index_key(&stats->keyed_index, entry);
        if (keyed_index_owner(&stats->keyed_index, entry) == search->gamer &&
            is_near_miss(name, reported) && !has_rule_for(&search->state->catalog, reported))
            return reported.data;
    }
    return NULL;
}

static const char *why_unset(const struct award_search *search)
{
    bool is_reset = search->total_at || search->explanation->reasons[CAUSE_RESET].applies;
    return is_reset ? ": it has not been reported since a reset"
                    : ": the game has never reported it";
}

/* A total that came from the server is no sum of the reports that this log shows. */
static void explain_total(struct award_search *search)
{
    const struct reason *reasons = search->explanation->reasons;
    enum cause cause = reasons[CAUSE_STAT_MET].applies ? CAUSE_STAT_MET : CAUSE_STAT_SHORT;
    playlog_error sentence = reasons[cause].text;
    if (search->total_at)
        because(search, cause, search->total_at,
                "%s That is the server's total for all of the account's machines, with what was "
                "reported here since.",
                sentence.message);
}

static void explain_by_catalog(struct award_search *search)
{
    const struct catalog *catalog = &search->state->catalog;
    const struct catalog_entry *entry = catalog_find(catalog, search->key);
    if (catalog->present && !entry) {
        because(search, CAUSE_NOT_IN_CATALOG, 0, "The catalog has no such key.");
        for (uint32_t key = names_count(&catalog->keys); key > 0; key--) {
            if (is_near_miss(search->key, names_get(&catalog->keys, key)))
                because(search, CAUSE_NOT_IN_CATALOG, 0,
                        "The catalog has no such key, but it has \"%s\".",
                        names_get(&catalog->keys, key).data);
        }
    }
    if (!entry || entry->definition.stat.size == 0) return;

    const struct achievement_definition_event *rule = &entry->definition;
    struct tally tally = stats_get(&search->state->stats, search->gamer, rule->stat);
    struct decimal_text value = decimal_text(tally_number(tally));
    struct decimal_text threshold = decimal_text(rule->threshold);
    const char *misspelt = tally.is_set ? NULL : find_misspelt_stat(search, rule->stat);
    if (misspelt)
        because(search, CAUSE_STAT_SHORT, 0,
                "The game has never reported the stat \"%.*s\", but it has reported \"%s\", which "
                "is nearly that name.",
                SPAN_PRINT(rule->stat), misspelt);
    else if (tally_meets(tally, rule->threshold))
        because(search, CAUSE_STAT_MET, 0,
                "The stat \"%.*s\" is at %s and meets %s; it unlocks at the next %s.",
                SPAN_PRINT(rule->stat), value.text, threshold.text,
                search->state->chosen_title ? "sync" : "sign-in");
    else if (tally.kind == PLAYLOG_STAT_MIN)
        because(search, CAUSE_STAT_SHORT, 0,
                "The stat \"%.*s\" is at %s, and must come down to %s.", SPAN_PRINT(rule->stat),
                value.text, threshold.text);
    else
        because(search, CAUSE_STAT_SHORT, 0, "The stat \"%.*s\" is at %s of %s%s.",
                SPAN_PRINT(rule->stat), value.text, threshold.text,
                tally.is_set ? "" : why_unset(search));
    if (tally.is_set) explain_total(search);
}

static void explain_by_other_profiles(struct award_search *search)
{
    const struct state *state = search->state;
    for (uint32_t number = 0; number < state->awards.all.count; number++) {
        const struct award *award = &state->awards.all.items[number];
        if (award->is_revoked ||
            !span_equal(keyed_index_key(&state->awards.keyed_index, number), search->key))
            continue;
        because(
            search, CAUSE_OTHER_PROFILE, award->position, "It was earned on another profile, %s.",
            names_get(&state->gamers, keyed_index_owner(&state->awards.keyed_index, number)).data);
        return;
    }
}

static void explain(struct award_search *search)
{
    struct reason *reasons = search->explanation->reasons;
    const struct award *award = awards_find(&search->state->awards, search->gamer, search->key);
    if (award) {
        explain_stored_award(search, award);
        return;
    }
    reasons[CAUSE_REVOKED].applies = false; /* A reset has wiped that out too. */
    explain_by_catalog(search);
    /* A server's other accounts are other people, and not one player's second profile. */
    if (!search->state->chosen_title) explain_by_other_profiles(search);
    for (enum cause cause = 0; cause < CAUSE_OTHER_PROFILE; cause++) {
        if (reasons[cause].applies) return;
    }

    const struct excerpt *excerpt = log_excerpt(search->log);
    bool is_partial = excerpt && excerpt->base > 0 && excerpt->history_of != search->gamer;
    if (search->state->chosen_title)
        because(
            search, CAUSE_NEVER_ASKED, 0,
            "The server never received it for this gamer. It may still wait in a game's outbox.");
    else
        because(search, CAUSE_NEVER_ASKED, search->failed_write_at,
                "The game never asked for it for this gamer%s%s.",
                is_partial ? " in the one session that this bundle has" : "",
                search->failed_write_at ? ", unless in a write that failed" : "");
}

playlog_result explain_award_by(struct log *log, const struct event_list *events,
                                const struct state *state, struct span gamertag, struct span key,
                                struct explanation *explanation, playlog_error *error)
{
    *explanation = (struct explanation){0};
    key = renames_resolve(&state->awards.renames, key);
    gamer_id gamer = names_find(&state->gamers, gamertag);
    struct award_search search = {log, state,       gamertag,       gamer ? gamer : UINT32_MAX,
                                  key, explanation, .error = error, .events = events};
    playlog_result result = read_log(&search);
    if (result == PLAYLOG_OK && !events) result = read_tapes(&search);
    walk_free(&search.walk);
    names_free(&search.refused_keys);
    buffer_free(&search.tapes);
    event_buffer_free(&search.buffer);
    TRY(result);

    explain(&search);
    while (!explanation->reasons[explanation->cause].applies)
        explanation->cause++;
    return PLAYLOG_OK;
}

playlog_result explain_award(struct log *log, const struct state *state, struct span gamertag,
                             struct span key, struct explanation *explanation, playlog_error *error)
{
    return explain_award_by(log, NULL, state, gamertag, key, explanation, error);
}
