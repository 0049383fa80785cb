/*
 * Watches what each session records. The engine is free to choose when it folds, when it writes a
 * stat and when it hears of a failure; the model learns those choices here, and checks them. What
 * a fact says, it takes from the call and not from the event.
 */
#include "engine/client/client.h"
#include "engine/replay/script.h"
#include "fuzz/simulator/world/calls.h"
#include "fuzz/simulator/world/wrap.h"

WRAP(client_record);

/* Definitions of this size no longer fit in a block of the tape. */
enum {
    UNTAPED_BYTES = (32 << 10) - 64
};

uint32_t parcel_in_flight(const struct game *game, enum fact_kind kind, uint32_t person,
                          uint32_t subject)
{
    for (uint32_t i = game->parcels.count; i-- > game->first_unsettled;) {
        const struct parcel *parcel = &game->parcels.items[i];
        const struct fact *fact = &parcel->fact;
        if (!parcel->is_settled && fact->kind == kind && fact->person == person &&
            fact->subject == subject)
            return i;
    }
    return NONE;
}

static uint32_t person_named(struct span gamertag)
{
    for (uint32_t person = 0; person < PEOPLE; person++) {
        if (span_equal(span_of(gamertags[person]), gamertag)) return person;
    }
    violation(__FILE__, __LINE__, "an event names \"%.*s\", who never played",
              SPAN_PRINT(gamertag));
}

static uint32_t subject_named(const struct words *words, struct span name)
{
    uint32_t subject = words_find(words, name);
    require(subject != NONE, "an event names \"%.*s\", which no call did", SPAN_PRINT(name));
    return subject;
}

static uint32_t send(struct game *game, struct fact fact)
{
    fact.time = world.now;
    fact.session = game->session;
    fact.sequence = game->recorded_through;
    must_append(&game->parcels, (struct parcel){.fact = fact});
    return game->parcels.count - 1;
}

static void send_intent(struct game *game, enum fact_kind kind)
{
    struct call *call = game->intent;
    require(call && call->is_repeat && call->fact.kind == kind,
            "a fact was recorded that no call asked for");
    call->parcel = send(game, call->fact);
    call->is_repeat = false;
}

/* A reset and a close flush too, without being asked to. */
static void send_flush(struct game *game)
{
    require_stats_written(game, "at a flush");
    if (game->intent && game->intent->is_repeat && game->intent->fact.kind == FACT_FLUSH)
        send_intent(game, FACT_FLUSH);
    else
        send(game, (struct fact){.kind = FACT_FLUSH});
    game->parcels.items[game->parcels.count - 1].follows_loss = game->has_unreported_loss;
}

static void settle(struct game *game, struct parcel *parcel)
{
    parcel->is_settled = true;
    if (parcel->fact.kind == FACT_FLUSH && parcel->fact.sequence >= game->lost_through)
        game->has_unreported_loss = false;
    while (game->first_unsettled < game->parcels.count &&
           game->parcels.items[game->first_unsettled].is_settled)
        game->first_unsettled++;
}

static void note_problem(struct game *game)
{
    /* Of failures in a row, the game need hear only the first. */
    if (!game->may_hear_problem) game->must_hear_problem = true;
    game->may_hear_problem = true;
}

static void fold_own(struct game *game, const struct fact *fact, struct horizon before)
{
    struct verdict verdict =
        fact->kind == FACT_RATING ? model_rating_verdict(&world.model, before) : fact->verdict;
    for (uint32_t i = game->first_unsettled; i < game->parcels.count; i++) {
        if (game->parcels.items[i].fact.sequence != fact->sequence) continue;
        game->parcels.items[i].verdict = verdict;
        settle(game, &game->parcels.items[i]);
    }
    if (fact->kind != FACT_AWARD_REVOCATION && fact->kind != FACT_RATING_REVOCATION)
        game->is_failing = false;
    if (fact->kind != FACT_STAT) return;
    if (fact->verdict.result == PLAYLOG_OVERFLOW) note_problem(game);
    expect_unlocks(game, fact->person, fact->subject);
}

/* A game's own correction holds at once. Another's leaves it outdated until its change-over. */
static bool is_settled_after(const struct game *game, uint32_t number)
{
    const struct fact *fact = &world.model.facts.items[number];
    bool is_correction = fact->kind == FACT_RULES || fact->kind == FACT_RATING_REVOCATION;
    if (is_correction && fact->session == game->session) return true;
    return game->settled_facts == number && !model_rewrites(&world.model, number);
}

static void fold_through(struct game *game, uint64_t position, bool is_announced)
{
    const struct model *model = &world.model;
    while (game->view.facts < model->facts.count) {
        uint32_t number = game->view.facts;
        const struct fact *fact = &model->facts.items[number];
        if (fact->position > position) return;
        struct horizon before = horizon_of(game);
        progress_advance(&game->view, model);
        if (is_settled_after(game, number)) game->settled_facts = game->view.facts;
        if (is_announced && fact->kind == FACT_AWARD && fact->verdict.changed)
            must_append(&game->notices,
                        (struct expected_notice){.kind = PLAYLOG_NOTICE_AWARDED, .fact = number});
        if (fact->session == game->session) fold_own(game, fact, before);
    }
}

static void take_delivery(struct game *game, uint64_t position)
{
    fold_through(game, position, true);
    if (!game->has_lost_unlock || game->is_failing) return;
    game->has_lost_unlock = false;
    expect_all_unlocks(game);
}

static void change_over(struct game *game, uint64_t position)
{
    fold_through(game, position, true);
    require(game->settled_facts < game->view.facts, "a game that was not outdated changed over");
    count(COUNT_CHANGE_OVERS);
    game->settled_facts = game->view.facts;
    for (uint32_t i = 0; i < game->sittings.count; i++) {
        const struct sitting *sitting = &game->sittings.items[i];
        if (sitting->is_signed_in) expect_unlocks(game, sitting->person, NONE);
    }
}

static void hear_of_loss(struct game *game, const struct commit_failure_event *loss)
{
    require(++game->losses_heard <= game->failed_commits, "a commit is said to fail that did not");
    note_problem(game);
    game->lost_through = loss->last_sequence;
    game->has_unreported_loss = true;
    game->is_failing = true;
    take_back_stats(game, loss->first_sequence, loss->last_sequence);

    for (uint32_t i = game->parcels.count; i-- > game->first_unsettled;) {
        struct parcel *parcel = &game->parcels.items[i];
        if (parcel->fact.sequence < loss->first_sequence) break;
        parcel->follows_loss = true;
        if (parcel->fact.sequence > loss->last_sequence) continue;
        require(parcel->fate == FATE_LOST, "event %" PRIu64 " is said to be lost, and is not",
                parcel->fact.sequence);
        if (parcel->fact.source == PLAYLOG_SOURCE_RULE) game->has_lost_unlock = true;
        settle(game, parcel);
    }
}

static void start_session(struct game *game, const playlog_client *client, uint64_t base)
{
    game->session = world.sessions.count;
    game->has_started = true;
    must_append(&world.sessions, (struct session_note){.id = client->session.id});
    blame_session(game->session);
    fold_through(game, base, false);
    game->settled_facts = game->view.facts;
    require(game->view.facts == world.model.facts.count, "a session starts without durable facts");
}

static void note_definitions(const struct game *game, struct span definitions)
{
    if (definitions.size >= UNTAPED_BYTES)
        world.sessions.items[game->session].has_untaped_event = true;
}

static void observe_derived(struct game *game, const struct input *made)
{
    const struct cast *cast = world.model.cast;
    struct fact fact = {.person = person_named(made->gamertag)};
    if (made->event.type == EVENT_stat) {
        fact.kind = FACT_STAT;
        fact.subject = subject_named(&cast->stats, made->event.stat.name);
        const struct stat_event *it = &made->event.stat;
        fact.report =
            (struct amount){true, (playlog_stat_kind)it->kind, billionths_of(it->value.number),
                            billionths_of(it->value.weight)};
        observe_stat(game, &fact);
    } else {
        fact.kind = FACT_AWARD;
        fact.subject = subject_named(&cast->keys, made->event.rule_award.key);
        fact.source = PLAYLOG_SOURCE_RULE;
        observe_unlock(game, fact.person, fact.subject);
    }
    send(game, fact);
}

static void observe(struct game *game, const playlog_client *client, const struct input *made)
{
    const struct event *event = &made->event;
    switch (event->type) {
    case EVENT_session_start:
        start_session(game, client, event->session_start.base);
        break;
    case EVENT_session_end:
        game->has_ended = true;
        break;
    case EVENT_delivery:
        take_delivery(game, event->delivery.through);
        break;
    case EVENT_change_over:
        change_over(game, event->change_over.through);
        break;
    case EVENT_commit_failure:
        hear_of_loss(game, &event->commit_failure);
        break;
    case EVENT_catalog:
        note_definitions(game, event->catalog.definitions);
        expect_all_unlocks(game);
        break;
    case EVENT_board_rules:
        note_definitions(game, event->board_rules.definitions);
        count(COUNT_TITLES);
        send(game, (struct fact){.kind = FACT_RULES, .rules = game->title});
        break;
    case EVENT_sign_in:
        if (game->is_guide_acting && event->sign_in.seat > game->sittings.count)
            game_note_sign_in(game, person_named(made->gamertag), (int32_t)event->sign_in.player);
        expect_unlocks(game, person_named(made->gamertag), NONE);
        break;
    case EVENT_sign_out:
        game_note_sign_out(game, event->sign_out.seat);
        break;
    case EVENT_stat:
    case EVENT_rule_award:
        observe_derived(game, made);
        break;
    case EVENT_flush:
        send_flush(game);
        break;
    case EVENT_award:
        send_intent(game, FACT_AWARD);
        break;
    case EVENT_rating:
        send_intent(game, FACT_RATING);
        break;
    case EVENT_progress_reset:
        send_intent(game, FACT_RESET);
        break;
    case EVENT_award_revocation:
        send_intent(game, FACT_AWARD_REVOCATION);
        break;
    case EVENT_rating_revocation:
        send_intent(game, FACT_RATING_REVOCATION);
        break;
    default:
        break;
    }
}

static void trace_event(uint64_t sequence, const struct input *made)
{
    if (!world.setup->trace_file) return;
    struct buffer text = {0};
    put_event_text(&text, made);
    if (!text.failed) trace("    event %" PRIu64 ": %s", sequence, text.data);
    buffer_free(&text);
}

playlog_result simulated_client_record(void *context, uint64_t sequence, const struct input *made)
{
    struct game *game = world.game;
    require_result("recording an event", real_client_record(context, sequence, made), PLAYLOG_OK);
    trace_event(sequence, made);
    game->recorded_through = sequence;
    /* Awards that a rule unlocks follow their cause at once. */
    if (made->event.type != EVENT_rule_award) require_unlocks_made(game);
    if (made->event.type != EVENT_delivery && made->event.type != EVENT_change_over &&
        !is_bundle_note(&made->event))
        game->has_unflushed_call = made->event.type != EVENT_flush;
    bool meets_loss = game->has_unreported_loss || made->event.type == EVENT_commit_failure;
    if (meets_loss && game->is_closing && game->depth == 0) game->close_has_met_loss = true;
    if (made->event.refusal == PLAYLOG_OK) observe(game, context, made);
    game->is_guide_acting = made->event.type == EVENT_guide_action;
    return PLAYLOG_OK;
}
