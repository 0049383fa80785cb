/*
 * Copies an account's awards and stats from playlogd into the store, so that stat rules, the Guide
 * and a start without the server all read stored state, as they do offline.
 *
 * They are read when the server has all that the outbox held, and a sum is copied only if none of
 * its reports has come to wait since. So no report counts both in a total and in the outbox.
 */
#include "engine/online/state.h"
#include "engine/session/repeats.h"
#include "io/json/stat_json.h"

enum {
    LISTED = 1,        /* The mirror has one account's progress, under this id. */
    ITEMS_MAX = 65536, /* No server that keeps to its limits lists more. */
};

void mirror_free(struct progress_mirror *mirror)
{
    awards_free(&mirror->awards);
    stats_free(&mirror->stats);
}

struct comparison {
    struct online *online;
    struct account_state *account;
    struct progress_mirror *listed;
    const struct state *stored;
    gamer_id gamer;
    playlog_ticks reset;
    bool is_reset; /* The server's awards have been reset since the store last heard. */
    bool has_claimed;
    bool has_failed;
};

static void record(struct comparison *it, struct event event)
{
    it->has_failed = it->has_failed || !sender_record(it->online, it->account, event);
}

static void correct_award(struct comparison *it, struct span key, playlog_ticks earned,
                          bool is_revoked)
{
    record(it, (struct event){.type = EVENT_award_correction,
                              .award_correction = {0, key, earned, is_revoked}});
}

static void copy_award(struct comparison *it, struct span key, const struct award *listed)
{
    const struct award *held = awards_find(&it->stored->awards, it->gamer, key);
    if (!held && !listed->is_revoked)
        record(it, (struct event){.type = EVENT_imported_award,
                                  .imported_award = {0, key, listed->earned, false}});
    else if (!held || held->earned != listed->earned)
        correct_award(it, key, listed->earned, listed->is_revoked);
    else if (held->is_revoked != listed->is_revoked)
        record(it, (struct event){.type = EVENT_award_revocation,
                                  .award_revocation = {0, key, held->is_revoked,
                                                       span_of("as on the server")}});
}

/* Returns whether the game has awarded it anew, before it could hear that it was taken away. */
static bool is_earned_again(const struct comparison *it, struct span key, const struct award *held)
{
    const struct session *session = it->online->session;
    if (!it->is_reset)
        return !it->listed->has_compared && has_asked_for_award(session, it->account->seat, key);
    playlog_ticks repeated = award_repeated_at(session, it->account->seat, key);
    if (held->repeated > repeated) repeated = held->repeated;
    if (repeated == 0) return false;
    /* A repeat reads no clock, so its time may be as old as the last poll. */
    return repeated + it->account->sender.sync.clock.offset >=
           it->reset - SYNC_POLL_SECONDS * PLAYLOG_TICKS_PER_SECOND;
}

/* Absence takes nothing away, unless an operator has reset the awards. */
static void settle_unlisted_award(struct comparison *it, struct span key)
{
    const struct award *held = awards_find(&it->stored->awards, it->gamer, key);
    if (!held || awards_find(&it->listed->awards, LISTED, key) ||
        state_find_queued_award(it->stored, it->gamer, key))
        return;
    if (it->is_reset || held->is_revoked) {
        bool is_kept = is_earned_again(it, key, held);
        playlog_ticks heard = it->account->sender.sync.clock.server_time;
        correct_award(it, key, is_kept ? heard : 0, false);
        if (!is_kept) return;
    } else if (held->source != PLAYLOG_SOURCE_IMPORT) {
        /* A rewind sends the store's own award. Here its time may be by this machine's clock. */
        return;
    }
    if (it->listed->has_claimed) return; /* A server that refuses it is not asked over and over. */
    record(it, (struct event){.type = EVENT_award_claim, .award_claim.key = key});
    it->has_claimed = true;
}

static void copy_total(struct comparison *it, struct span name)
{
    /* Another process or a copy of the store may have sent what has come to wait since the sync. */
    struct tally waiting = outbox_add_up(&it->stored->outbox, it->gamer, name, (struct tally){0});
    if (tally_adds_up(waiting) && !it->is_reset) {
        it->listed->is_current = false;
        return;
    }
    struct tally total = stats_get(&it->listed->stats, LISTED, name);
    struct tally shown = outbox_add_up(&it->stored->outbox, it->gamer, name, total);
    struct tally held = stats_get(&it->stored->stats, it->gamer, name);
    if (!tally_equal(shown, held))
        record(it, (struct event){.type = EVENT_stat_total,
                                  .stat_total = {0, name, total.is_set, total.kind, total.value}});
}

/* Listed awards come first and voided ones last, so that no rule fires on half of the changes. */
static void compare(struct comparison *it)
{
    const struct awards *awards = &it->listed->awards;
    for (uint32_t i = awards->all.count; i-- > 0;)
        copy_award(it, keyed_index_key(&awards->keyed_index, i), &awards->all.items[i]);
    const struct stats *stats = &it->listed->stats;
    for (uint32_t i = stats->all.count; i-- > 0;)
        copy_total(it, keyed_index_key(&stats->keyed_index, i));

    /* A server with room for a stat lacks it only if it has lost another machine's reports. */
    bool has_room = stats->all.count < ACCOUNT_STATS_MAX;
    stats = &it->stored->stats;
    for (uint32_t i = stats_latest(stats, it->gamer); (it->is_reset || has_room) && i != NO_ITEM;
         i = stats->earlier.items[i]) {
        struct span name = keyed_index_key(&stats->keyed_index, i);
        if (!stats_get(&it->listed->stats, LISTED, name).is_set) copy_total(it, name);
    }
    awards = &it->stored->awards;
    for (uint32_t i = awards_latest(awards, it->gamer); i != NO_ITEM;
         i = awards->all.items[i].earlier)
        settle_unlisted_award(it, keyed_index_key(&awards->keyed_index, i));
}

static bool bring_store_in_line(struct online *online, struct account_state *account,
                                playlog_ticks reset)
{
    struct outbox_sender *sender = &account->sender;
    struct comparison it = {online,
                            account,
                            &sender->mirror,
                            &online->session->stored,
                            .gamer = account_gamer(online, account),
                            .reset = reset};
    playlog_ticks known_reset = outbox_sync(&it.stored->outbox, it.gamer)->reset;
    it.is_reset = reset > known_reset;
    /* The server has yet to say whether such an award comes before the reset or after it. */
    if (it.is_reset && (has_unsettled_award(online->session) ||
                        outbox_next_of_kind(&it.stored->outbox, it.gamer, OUTBOX_AWARD, NULL))) {
        sender->mirror.is_current = false;
        sender->sync.polls_ns = 0;
        return true;
    }
    /* The server may list an award under a former key, or under several. */
    if (!awards_rename(&sender->mirror.awards, &it.stored->awards.renames)) return false;
    uint64_t recorded = sender->recorded;
    /* Nothing that the game earns from now on may be dated before the reset. */
    if (it.is_reset)
        record(&it, (struct event){.type = EVENT_sync_receipt,
                                   .sync_receipt = {.server_time = sender->sync.clock.server_time,
                                                    .offset = sender->sync.clock.offset}});
    compare(&it);
    if (sender->recorded != recorded || reset != known_reset) {
        record(&it, (struct event){.type = EVENT_mirror_end, .mirror_end.reset = reset});
        sender->barrier = sender->recorded;
    }
    sender->mirror.has_claimed |= it.has_claimed;
    sender->mirror.has_compared = true;
    return !it.has_failed;
}

static bool get_key(const struct json *item, const char *name, struct span *key)
{
    return json_get_string(json_member(item, name), key) && is_valid_key(*key);
}

static bool take_award(const struct json *item, struct progress_mirror *mirror)
{
    struct span key;
    struct award award = {0};
    const struct json *revoked = json_member(item, "revoked");
    return get_key(item, "key", &key) && (!revoked || json_get_bool(revoked, &award.is_revoked)) &&
           json_get_int_within(json_member(item, "earnedTicks"), 1, PLAYLOG_TICKS_MAX,
                               &award.earned) &&
           awards_put(&mirror->awards, LISTED, key, award);
}

static bool take_stat(const struct json *item, struct progress_mirror *mirror)
{
    struct span name;
    uint32_t kind = 0;
    struct weighted value;
    return get_key(item, "name", &name) && json_get_stat_members(item, &kind, &value) &&
           stats_set(&mirror->stats, LISTED, name, tally_make(kind, value));
}

static bool take_each(const struct json *list,
                      bool (*take)(const struct json *, struct progress_mirror *),
                      struct progress_mirror *mirror)
{
    if (!json_is(list, JSON_ARRAY)) return false;
    for (const struct json *item = json_first(list); item; item = json_next(item)) {
        if (!take(item, mirror)) return false;
    }
    return true;
}

static response_handler handle_page;

static void read_page(struct online *online, struct account_state *account, uint32_t start)
{
    json_put_uint(json_key(request_arguments(online), "start"), start);
    struct online_request request = {handle_page, account->seat, .page_start = start};
    account->sender.is_sending = request_send(online, request, OP_playlog_progress);
}

void mirror_read(struct online *online, struct account_state *account)
{
    mirror_free(&account->sender.mirror);
    read_page(online, account, 0);
}

/* Returns false if the page is malformed, or what it says could not be recorded. */
static bool take_page(struct online *online, struct account_state *account, uint32_t start,
                      const struct json *page)
{
    struct outbox_sender *sender = &account->sender;
    struct progress_mirror *mirror = &sender->mirror;
    int64_t earlier_revision = mirror->revision;
    playlog_ticks reset = 0;
    uint32_t next = 0;
    if (!json_get_plain_int(json_member(page, "revision"), &mirror->revision) ||
        !json_get_int_within(json_member(page, "resetTicks"), 0, PLAYLOG_TICKS_MAX, &reset) ||
        !take_each(json_member(page, "awards"), take_award, mirror) ||
        !take_each(json_member(page, "stats"), take_stat, mirror))
        return false;
    /* The pages of two revisions may not fit together. The next sync brings another try. */
    if (start > 0 && mirror->revision != earlier_revision) {
        mirror->is_due = false;
        sender->sync.polls_ns = 0;
        return true;
    }
    if (json_member(page, "next")) {
        if (decode_count(page, "next", &next) && next > start && next < ITEMS_MAX)
            read_page(online, account, next);
        return sender->is_sending;
    }

    mirror->is_due = false;
    mirror->is_current = true;
    bool is_recorded = bring_store_in_line(online, account, reset);
    mirror->is_current &= is_recorded;
    mirror_free(mirror);
    if (sender->refresh == REFRESH_UNDER_WAY) sender->refresh = REFRESH_DONE;
    return is_recorded;
}

static void handle_page(struct online *online, struct online_request *request,
                        const struct response *response)
{
    struct account_state *account = sender_responded(online, request);
    if (!account) return;
    uint64_t recorded = account->sender.recorded;
    if (!response_is_ok(response) ||
        !take_page(online, account, request->page_start, response->result))
        sender_back_off(online, account, response);
    if (account->sender.recorded == recorded) return;
    list_expedite(online, account->seat, CALL_GET_ACHIEVEMENTS);
    list_expedite(online, account->seat, CALL_GET_PROFILE);
}
