#include "fuzz/simulator/world/calls.h"

#include "fuzz/simulator/steps/steps.h"

/* Some calls may complete with an earlier one in place of recording anything. */
static void check_repeat(const struct call *call)
{
    const struct fact *fact = &call->fact;
    if (!call->is_repeat || call->is_read) return;
    require(call->may_repeat, "a call was accepted and recorded nothing (kind %d, %s)",
            (int)fact->kind, gamertags[fact->person]);
}

static struct verdict expected_verdict(const struct game *game, const struct call *call)
{
    if (call->parcel == NONE) return (struct verdict){0};
    const struct parcel *parcel = &game->parcels.items[call->parcel];
    require(parcel->fate != FATE_WAITING, "a call completed before its commit");
    require(parcel->is_settled, "a call completed before reads could show it");
    if (parcel->fate == FATE_LOST || (parcel->fact.kind == FACT_FLUSH && parcel->follows_loss))
        return (struct verdict){.result = PLAYLOG_STORAGE};

    struct verdict verdict = parcel->verdict;
    if (call->is_repeat) verdict.changed = false;
    if (verdict.result == PLAYLOG_OVERFLOW) count(COUNT_OVERFLOWS);
    return verdict;
}

static void check_completion(const struct game *game, const struct call *call,
                             const playlog_completion *completion)
{
    count(COUNT_COMPLETIONS);
    struct verdict verdict = expected_verdict(game, call);
    require_result("a completion", completion->result, verdict.result);
    require(completion->changed == verdict.changed, "a completion wrongly says that it changed %s",
            completion->changed ? "something" : "nothing");
    require(completion->rating == verdict.rating,
            "a completion has the rating %" PRId64 ", and the model %" PRId64, completion->rating,
            verdict.rating);
    require(!call->id || completion->operation == call->id, "a completion has another's id");
    if (call->is_read) check_page(&call->question, completion->object);
}

/* The latest call has returned or has begun to run callbacks, and so has recorded all it will. */
void end_intent(struct game *game)
{
    require_unlocks_made(game);
    struct call *call = game->intent;
    game->intent = NULL;
    if (!call) return;
    call->has_met_loss |= game->losses_heard > call->losses_before;
    if (call->fact.kind == FACT_FLUSH && call->is_repeat &&
        game->losses_heard == call->losses_before)
        require_stats_written(game, "at a repeated flush");
}

static void hear_completion(playlog_client *client, const playlog_completion *completion,
                            void *user)
{
    (void)client;
    struct call *call = user;
    end_intent(world.game);
    require(call->awaits_callback, "a callback ran twice, early, or for a call that was refused");
    call->awaits_callback = false;
    check_completion(world.game, call, completion);
    take_nested_steps(world.game);
}

static void find_original(const struct game *game, struct call *call)
{
    const struct fact *fact = &call->fact;
    if (fact->kind != FACT_AWARD && fact->kind != FACT_FLUSH) return;
    call->parcel = parcel_in_flight(game, fact->kind, fact->person, fact->subject);
    if (fact->kind == FACT_AWARD)
        call->may_repeat =
            call->parcel != NONE || game->view.holdings[fact->person][fact->subject].is_awarded;
    else
        call->may_repeat = !game->has_unflushed_call;
}

static struct call *add_call(struct game *game)
{
    struct call *call = must_allocate(1, sizeof *call);
    *call = (struct call){.parcel = NONE, .is_repeat = true};
    if (!one_in(&world.dice, 5)) call->done = hear_completion;
    if (one_in(&world.dice, 4)) call->id_place = &call->id;
    must_append(&game->calls, call);
    return call;
}

struct call *call_prepare(struct game *game, struct fact fact)
{
    struct call *call = add_call(game);
    call->fact = fact;
    call->losses_before = game->losses_heard;
    call->has_met_loss = game->has_unreported_loss;
    find_original(game, call);
    game->intent = call;
    return call;
}

struct call *call_prepare_read(struct game *game, struct question question)
{
    struct call *call = add_call(game);
    call->is_read = true;
    call->question = question;
    return call;
}

void call_begun(struct game *game, struct call *call, playlog_result result, playlog_result refusal)
{
    end_intent(game);
    require_result("a begin call", result, refusal);
    require((call->id != 0) == (result == PLAYLOG_OK && call->id_place),
            "a begin call gave no id, or gave one though it failed");
    if (result != PLAYLOG_OK) return;
    check_repeat(call);
    call->awaits_callback = call->done != NULL;
    call->awaits_wait = call->id != 0;
}

void call_returned(struct game *game, struct call *call, playlog_result result,
                   playlog_result refusal)
{
    end_intent(game);
    /* A reset flushes first, and goes no further if that fails. */
    if (call->fact.kind == FACT_RESET && call->has_met_loss && call->is_repeat)
        refusal = PLAYLOG_STORAGE;
    if (refusal != PLAYLOG_OK) {
        require_result("a call that must be refused", result, refusal);
        return;
    }
    count(COUNT_COMPLETIONS);
    check_repeat(call);
    playlog_result expected = expected_verdict(game, call).result;
    /* A blocking flush answers for its own span of time, also if it shares an earlier one's event.
     */
    bool is_lost = call->parcel != NONE && game->parcels.items[call->parcel].fate == FATE_LOST;
    if (call->fact.kind == FACT_FLUSH && !is_lost)
        expected = call->has_met_loss ? PLAYLOG_STORAGE : PLAYLOG_OK;
    require_result("a blocking call", result, expected);
}

void call_wait(struct game *game, struct call *call)
{
    call->awaits_wait = false;
    playlog_completion completion;
    playlog_result result = playlog_wait(game->client, call->id, &completion);
    require_result("playlog_wait", result, completion.result);
    require(!call->awaits_callback, "playlog_wait returned before the callback ran");
    check_completion(game, call, &completion);
    playlog_free(completion.object);
}

static void check_notice(struct game *game, const playlog_notice *notice)
{
    require(game->notices_heard < game->notices.count, "a notice of kind %d about %s has no cause",
            (int)notice->kind, notice->gamertag);
    struct expected_notice expected = game->notices.items[game->notices_heard++];
    require(notice->kind == expected.kind, "a notice of kind %d came in place of one of kind %d",
            (int)notice->kind, (int)expected.kind);

    if (expected.kind != PLAYLOG_NOTICE_AWARDED) {
        const struct sitting *sitting = game_sitting(game, expected.gamer);
        require(notice->gamer == expected.gamer && notice->player == sitting->player &&
                    strcmp(notice->gamertag, gamertags[sitting->person]) == 0,
                "a notice about %s came in place of one about %s", notice->gamertag,
                gamertags[sitting->person]);
        return;
    }
    const struct fact *award = &world.model.facts.items[expected.fact];
    require(strcmp(notice->gamertag, gamertags[award->person]) == 0 &&
                strcmp(notice->key, key_name(award->subject)) == 0,
            "%s for %s was announced in place of %s for %s", notice->key, notice->gamertag,
            key_name(award->subject), gamertags[award->person]);
    require(notice->source == award->source &&
                notice->gamer == game_find_gamer(game, award->person),
            "the notice of %s has the wrong source or gamer", notice->key);
}

void hear_notice(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    struct game *game = user;
    end_intent(game);
    count(COUNT_NOTICES);
    if (notice->kind == PLAYLOG_NOTICE_PROBLEM && notice->result == PLAYLOG_NOT_FOUND) {
        require(!game->title->has_catalog, "a catalog that is there was missed: %s",
                notice->message);
    } else if (notice->kind == PLAYLOG_NOTICE_PROBLEM && strstr(notice->message, "while in use")) {
        require(game->may_hear_of_files, "no file has changed: %s", notice->message);
    } else if (notice->kind == PLAYLOG_NOTICE_PROBLEM) {
        require(game->may_hear_problem, "a problem has no cause: %s", notice->message);
        game->must_hear_problem = false;
    } else {
        check_notice(game, notice);
    }
    take_nested_steps(game);
}

void require_all_heard(const struct game *game)
{
    for (uint32_t i = 0; i < game->calls.count; i++)
        require(!game->calls.items[i]->awaits_callback, "a begun call never completed");
    require(game->notices_heard == game->notices.count, "a notice of kind %d never came",
            (int)game->notices.items[game->notices_heard].kind);
    require(!game->must_hear_problem, "the game was never told of a failure");
}
