/* The fold of a board that asks for proof, against a model that keeps every rating. */
#include "projections/image.h"
#include "projections/service/claims.h"

#include <criterion/criterion.h>

enum {
    GAMERS = 12,
    RATINGS_EACH = 8, /* The fold keeps no more of one gamer's that need proof. */
    TOP = 3,
    NO_RATING = -1,
};

enum progress {
    UNRATED,
    RATED,
    UPLOADED,
    UNDECIDED,
    PROVEN,
};

struct world {
    struct state state;
    uint32_t random;
    bool shows_pending;
    int64_t ratings[GAMERS + 1][RATINGS_EACH];
    enum progress progress[GAMERS + 1][RATINGS_EACH];
    bool is_banned[GAMERS + 1];
    bool has_bans;
};

static const struct commit commit = {0};

static uint32_t draw(struct world *world, uint32_t limit)
{
    world->random = world->random * 1664525U + 1013904223U;
    return (world->random >> 8) % limit;
}

static void fold(struct world *world, struct event event)
{
    struct outcome outcome;
    event.time = PLAYLOG_TICKS_UNIX_EPOCH;
    struct origin origin = {&commit, world->state.position + 1};
    cr_assert_eq(state_fold(&world->state, &event, origin, &outcome), PLAYLOG_OK);
}

#define FOLD(world, name, ...) \
    fold((world), (struct event){.type = EVENT_##name, .name = {__VA_ARGS__}})

static void set_up(struct world *world)
{
    for (int gamer = 1; gamer <= GAMERS; gamer++)
        cr_assert(names_add(&world->state.gamers, span_of((char[]){(char)('A' + gamer), 0})));
    FOLD(world, title, .number = 1);
    FOLD(world, request, .title = 1);
    FOLD(world, board, .title = 1, .key = span_of("b"), .keep = KEEP_BEST, .maximum = 100);
    FOLD(world, proof_rule, .title = 1, .key = span_of("b"), .top = TOP,
         .shows_pending = world->shows_pending);
}

static void take_step(struct world *world)
{
    gamer_id gamer = 1 + draw(world, GAMERS);
    uint32_t number = draw(world, RATINGS_EACH);
    enum progress *progress = &world->progress[gamer][number];
    struct span session = session_id_span(&commit.session);
    if (world->is_banned[gamer] || *progress == PROVEN) return;
    if (world->has_bans && draw(world, 60) == 0) {
        world->is_banned[gamer] = true;
        FOLD(world, account, .gamer = gamer, .is_off_boards = true);
    } else if (*progress == UNRATED) {
        *progress = RATED;
        world->ratings[gamer][number] = draw(world, 40);
        FOLD(world, synced_rating, gamer, session, number + 1, PLAYLOG_TICKS_UNIX_EPOCH,
             span_of("b"), .rating = world->ratings[gamer][number]);
    } else {
        const struct claim_event *claim = FIND_ROW(world->state.service->tables, claim, 1, gamer,
                                                   session, .sequence = number + 1);
        if (!claim || claim->standing != CLAIM_NEEDS_PROOF) return;
        *progress = *progress == RATED ? UPLOADED : draw(world, 3) == 0 ? UNDECIDED : PROVEN;
        enum proof_verdict verdict = *progress == PROVEN ? VERDICT_PROVEN : VERDICT_UNDECIDED;
        FOLD(world, proof, false, 1, gamer, session, number + 1,
             .verdict = *progress == UPLOADED ? VERDICT_PENDING : verdict);
    }
}

static uint32_t count_proven_above(const struct world *world, int64_t rating)
{
    uint32_t count = 0;
    for (gamer_id gamer = 1; gamer <= GAMERS; gamer++) {
        bool is_above = false;
        for (uint32_t i = 0; i < RATINGS_EACH; i++)
            is_above |= world->progress[gamer][i] == PROVEN && world->ratings[gamer][i] > rating;
        count += is_above && !world->is_banned[gamer];
    }
    return count;
}

static bool may_show(const struct world *world, gamer_id gamer, uint32_t number)
{
    enum progress progress = world->progress[gamer][number];
    if (progress == UNRATED || world->is_banned[gamer]) return false;
    return progress == PROVEN || (progress == UPLOADED && world->shows_pending) ||
           count_proven_above(world, world->ratings[gamer][number]) >= TOP;
}

/* Once a bar has fallen, a row may lack a lesser unproven rating that the fold has let go. */
static void check_row(struct world *world, gamer_id gamer)
{
    struct board *board =
        boards_find(&service_title(world->state.service, 1)->boards, span_of("b"), 0, 0);
    uint32_t row = board ? board_find(board, gamer) : NO_ITEM;
    int64_t shown = row == NO_ITEM ? NO_RATING : board_rating(board, row);
    bool is_allowed = shown == NO_RATING;
    for (uint32_t i = 0; i < RATINGS_EACH; i++) {
        if (!may_show(world, gamer, i)) continue;
        is_allowed |= world->ratings[gamer][i] == shown;
        if (!world->has_bans || world->progress[gamer][i] == PROVEN)
            cr_assert_geq(shown, world->ratings[gamer][i]);
    }
    cr_assert(is_allowed);
}

static void reload(struct world *world)
{
    struct buffer image = {0};
    cr_assert(image_encode(&world->state, &image));
    state_free(&world->state);
    cr_assert_eq(image_decode(buffer_span(&image), &world->state), PLAYLOG_OK);
    buffer_free(&image);
}

Test(claims, each_row_is_the_best_that_may_be_shown_also_after_bans_and_from_an_image)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        struct world world = {.random = seed, .shows_pending = seed & 1, .has_bans = seed & 2};
        set_up(&world);
        for (int step = 1; step <= 400; step++) {
            take_step(&world);
            if (step % 50 == 0) reload(&world);
            for (gamer_id gamer = 1; gamer <= GAMERS; gamer++)
                check_row(&world, gamer);
        }
        cr_assert(world.has_bans || count_proven_above(&world, NO_RATING) >= TOP);
        state_free(&world.state);
    }
}
