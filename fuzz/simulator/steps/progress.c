/* Steps that change or read what the store holds. */
#include "engine/client/client.h"
#include "fuzz/simulator/steps/steps.h"
#include "fuzz/simulator/world/calls.h"

void step_award(struct game *game)
{
    playlog_gamer gamer = choose_gamer(game);
    uint32_t key = choose_key();
    playlog_result refusal = gamer_refusal(game, gamer);
    if (refusal == PLAYLOG_OK && game->title->has_catalog && !game->title->trophies[key].is_listed)
        refusal = PLAYLOG_UNKNOWN_ACHIEVEMENT;

    struct fact fact = {.kind = FACT_AWARD, .person = person_of(game, gamer), .subject = key};
    struct call *call = call_prepare(game, fact);
    if (one_in(&world.dice, 5)) {
        call_returned(game, call, playlog_award(game->client, gamer, key_name(key)), refusal);
        return;
    }
    playlog_result result =
        playlog_begin_award(game->client, gamer, key_name(key), call->done, call, call->id_place);
    call_begun(game, call, result, refusal);
}

static playlog_result rating_refusal(const struct game *game, playlog_gamer gamer,
                                     const struct fact *fact)
{
    TRY(gamer_refusal(game, gamer));
    const struct ladder *ladder = &game->title->ladders[fact->subject];
    bool is_refused = fact->value < ladder->minimum || fact->value > ladder->maximum;
    if (!world.is_extreme) {
        world.report->usage.boards[fact->subject].ratings++;
        world.report->usage.boards[fact->subject].refused += is_refused;
    }
    return is_refused ? PLAYLOG_OUT_OF_RANGE : PLAYLOG_OK;
}

static void rate(struct game *game, bool blocks)
{
    playlog_gamer gamer = choose_gamer(game);
    struct fact fact = {.kind = FACT_RATING, .person = person_of(game, gamer)};
    fact.subject = choose_board();
    fact.mode = choose_mode();
    fact.columns = roll(&world.dice);
    const struct ladder *ladder = &game->title->ladders[fact.subject];
    fact.value = choose_value(one_in(&world.dice, 2) ? ladder->minimum : ladder->maximum);

    struct columns columns = columns_of_seed(fact.columns);
    playlog_rating rating = {board_name(fact.subject), fact.mode, fact.value, columns.all,
                             columns.count};
    playlog_result refusal = rating_refusal(game, gamer, &fact);
    struct call *call = call_prepare(game, fact);
    if (blocks) {
        call_returned(game, call, playlog_rate(game->client, gamer, &rating), refusal);
        return;
    }
    playlog_result result =
        playlog_begin_rate(game->client, gamer, &rating, call->done, call, call->id_place);
    call_begun(game, call, result, refusal);
}

void step_rate(struct game *game)
{
    rate(game, one_in(&world.dice, 6));
}

/* At times more than one update folds, so that a game sees part of a commit. */
void step_rate_in_bulk(struct game *game)
{
    uint32_t ratings = one_in(&world.dice, 8) ? 600 : 20;
    for (uint32_t i = 0; i < ratings; i++)
        rate(game, false);
}

/* That of one of the stat's rules, or 0. */
static int64_t choose_threshold(const struct title *title, uint32_t stat)
{
    uint32_t keys = world.model.cast->keys.all.count;
    uint32_t first = choose_key();
    for (uint32_t i = 0; i < keys; i++) {
        const struct trophy *trophy = &title->trophies[(first + i) % keys];
        if (trophy->stat == stat) return as_decimal(trophy->threshold).whole;
    }
    return 0;
}

static void note_stat_usage(const struct title *title, uint32_t stat, struct amount amount)
{
    /* A minimum meets any high threshold at once, which would hide one that is too high. */
    if (world.is_extreme || amount.kind == PLAYLOG_STAT_MIN) return;
    for (uint32_t key = 0; key < world.model.cast->keys.all.count; key++) {
        if (title->trophies[key].stat != stat) continue;
        world.report->usage.keys[key].reports++;
        world.report->usage.keys[key].earned +=
            amount_meets(amount, title->trophies[key].threshold);
    }
}

/* Only small numbers get a fraction or a weight, as those go to the library as doubles. */
static struct amount choose_report(playlog_stat_kind kind, int64_t threshold)
{
    int64_t whole = choose_value(threshold);
    struct amount report = {true, kind, (billionths)whole * BILLION,
                            kind == PLAYLOG_STAT_AVERAGE ? BILLION : 0};
    if (whole <= -1000 || whole >= 1000 || !one_in(&world.dice, 3)) return report;
    report.value += one_in(&world.dice, 2) ? roll_below(&world.dice, BILLION)
                                           : roll_below(&world.dice, 10) * (BILLION / 10);
    if (report.weight != 0)
        report.weight = (billionths)roll_below(&world.dice, 30) * (BILLION / 10);
    return report;
}

static playlog_result send_report(struct game *game, playlog_gamer gamer, const char *name,
                                  struct amount report)
{
    double real = (double)report.value / BILLION;
    if (report.kind == PLAYLOG_STAT_AVERAGE && report.weight != BILLION)
        return playlog_report_average(game->client, gamer, name, real,
                                      (double)report.weight / BILLION);
    if (report.value % BILLION != 0)
        return playlog_report_real_stat(game->client, gamer, name, report.kind, real);
    return playlog_report_stat(game->client, gamer, name, report.kind,
                               as_decimal(report.value).whole);
}

void step_report_stat(struct game *game)
{
    playlog_gamer gamer = choose_gamer(game);
    uint32_t stat = roll_below(&world.dice, world.model.cast->stats.all.count);
    for (int32_t left = roll_between(&world.dice, 1, 3); left > 0; left--) {
        playlog_stat_kind kind = world.stat_kinds[stat];
        if (world.is_extreme && one_in(&world.dice, 20))
            kind = (playlog_stat_kind)roll_below(&world.dice, stat_kind_words.count);
        struct amount report = choose_report(kind, choose_threshold(game->title, stat));
        playlog_result expected = gamer_refusal(game, gamer);
        if (expected == PLAYLOG_OK)
            expected = expect_report(game, person_of(game, gamer), stat, report);
        if (expected == PLAYLOG_OVERFLOW) count(COUNT_OVERFLOWS);

        trace("    report: gamer %" PRIu32 ", %s, %s, %s", gamer, stat_name(stat),
              stat_kind_words.words[kind], BILLIONTHS_TEXT(report.value));
        require_result("playlog_report_stat", send_report(game, gamer, stat_name(stat), report),
                       expected);
        if (expected == PLAYLOG_OK)
            note_stat_usage(game->title, stat, expected_stat(game, person_of(game, gamer), stat));
    }
}

void step_reset(struct game *game)
{
    playlog_gamer gamer = choose_gamer(game);
    playlog_result refusal = gamer_refusal(game, gamer);
    struct call *call =
        call_prepare(game, (struct fact){.kind = FACT_RESET, .person = person_of(game, gamer)});
    call_returned(game, call, playlog_reset_progress(game->client, gamer), refusal);
}

/* No public call revokes, so this goes the way that the tool does. */
static void submit_revocation(struct game *game, struct fact fact, struct event event)
{
    struct input input = {event, span_of(gamertags[fact.person])};
    event_set_gamer(&input.event, session_gamer(&game->client->session, input.gamertag));
    struct call *call = call_prepare(game, fact);
    call->done = NULL;
    call->id_place = NULL;
    call_begun(game, call, client_submit(game->client, &input).result, PLAYLOG_OK);
}

/* One of the later facts of this kind that the game has seen, or NONE. */
static uint32_t choose_fact(const struct game *game, enum fact_kind kind)
{
    uint32_t passed_over = roll_below(&world.dice, 6);
    uint32_t chosen = NONE;
    for (uint32_t number = game->view.facts; number-- > 0;) {
        if (world.model.facts.items[number].kind != kind) continue;
        chosen = number;
        if (passed_over-- == 0) break;
    }
    return chosen;
}

void step_revoke_award(struct game *game)
{
    bool undoes = one_in(&world.dice, 3);
    uint32_t number = choose_fact(game, undoes ? FACT_AWARD_REVOCATION : FACT_AWARD);
    if (number == NONE) return;
    const struct fact *target = &world.model.facts.items[number];

    struct fact fact = {FACT_AWARD_REVOCATION, target->person, target->subject, .undoes = undoes};
    struct event event = {.type = EVENT_award_revocation};
    event.award_revocation.key = span_of(key_name(target->subject));
    event.award_revocation.undoes = undoes;
    submit_revocation(game, fact, event);
}

void step_revoke_rating(struct game *game)
{
    bool undoes = one_in(&world.dice, 3);
    uint32_t number = choose_fact(game, undoes ? FACT_RATING_REVOCATION : FACT_RATING);
    if (number == NONE) return;
    if (undoes) number = world.model.facts.items[number].subject;
    const struct fact *target = &world.model.facts.items[number];
    const struct session_id *session = &world.sessions.items[target->session].id;

    struct fact fact = {FACT_RATING_REVOCATION, target->person, number, .undoes = undoes};
    struct event event = {.type = EVENT_rating_revocation};
    event.rating_revocation = (struct rating_revocation_event){
        .board = span_of(board_name(target->subject)),
        .mode = target->mode,
        .rating = target->value,
        .target_session = {(const char *)session->bytes, sizeof session->bytes},
        .target_sequence = target->sequence,
        .undoes = undoes,
    };
    submit_revocation(game, fact, event);
}

static struct question choose_question(const struct game *game)
{
    struct dice *dice = &world.dice;
    struct question question = {.board = choose_board()};
    question.mode = choose_mode();
    question.start = one_in(dice, 2) ? roll_below(dice, PEOPLE) : 0;
    question.page_size = 1 + roll_below(dice, 5);
    question.pivot = one_in(dice, 3) ? roll_below(dice, PEOPLE) : NONE;
    question.scope = (playlog_scope)roll_below(dice, PLAYLOG_SCOPE_LIST + 1);
    for (uint32_t person = 0; person < PEOPLE; person++)
        question.is_listed[person] = one_in(dice, 2);
    if (one_in(dice, 5)) question.seasons_ago = roll_below(dice, 3);
    uint32_t rating = one_in(dice, 4) ? choose_fact(game, FACT_RATING) : NONE;
    if (rating != NONE) question.season_of = world.model.facts.items[rating].time;
    return question;
}

void step_read_board(struct game *game)
{
    struct question question = choose_question(game);
    if (one_in(&world.dice, 2)) {
        check_board(game, question, roll_below(&world.dice, 4));
        return;
    }
    struct call *call = call_prepare_read(game, question);
    playlog_query query = question_ask(&call->question, game);
    playlog_result result =
        playlog_begin_read_board(game->client, &query, call->done, call, call->id_place);
    call_begun(game, call, result, question_result(&call->question));
}

void step_read_gamer(struct game *game)
{
    check_gamer(game, roll_below(&world.dice, game->sittings.count + 2));
}
